//! The two notations, and texts with a hand on each line.

use reckon::solvers::Seeded;
use reckon::solvers::mhing::{Fault, Hand, Notation, Rules, lines};

fn answers(text: &str) -> Result<Vec<u8>, (String, &str)> {
    let hands = lines(text, Rules::Riichi).filter_map(Result::transpose);
    let answers = hands.map(|hand| hand.map(|hand| hand.draws()));
    answers
        .collect::<Result<_, _>>()
        .map_err(|error| (error.to_string(), &text[error.span.clone()]))
}

#[test]
fn the_notations_name_the_same_cards() {
    let cards = |text| Vec::from_iter(Hand::parse(text, Rules::Contest).unwrap().cards());
    let contest = cards("c1 c5 c9 d2 D5 b3 b5 we ws ww wn dw dg DR");
    let mut mahjong = cards("109m20P30s1234567z");
    assert_eq!(
        Notation::Mahjong.write(mahjong.clone()),
        "159m 25p 35s 1234567z"
    );
    assert_eq!(
        Notation::Contest.write(contest.clone()),
        "b3 b5 c1 c5 c9 d2 d5 we ws ww wn dw dg dr"
    );
    mahjong[..7].rotate_right(2);
    assert_eq!(contest, mahjong);
}

#[test]
fn a_written_hand_reads_back() {
    for seed in 0..500 {
        for rules in [Rules::Contest, Rules::Riichi] {
            let hand = Hand::random(seed, 13 + seed as usize % 2, rules).unwrap();
            assert_eq!(Hand::parse(&hand.to_string(), rules), Ok(hand));
            let other = Hand::parse(&Notation::Mahjong.write(hand.cards()), rules).unwrap();
            assert_eq!(Hand::parse(&other.to_string(), rules), Ok(other));
            assert_eq!(other.draws(), hand.draws());
        }
    }
}

#[test]
fn files_are_read_as_people_save_them() {
    for text in [
        "123m456p789s1122z\n11m",
        "123M456P789S1122Z\r\n\r\n11M\r\n",
        "123m456p789s1122z\r11m\r",
        "\u{feff}123m\u{a0}456p\t789s 1122z \n 1m1m",
        "Hands played, 2024-05-01\n\nhand\n123m456p789s1122z\n11m\n",
        "手牌\n123m456p789s1122z # waits on 1z and 2z\n# 19m\n11m\n",
        "card1;card2;card3\n\"123m\";\"456p\";\"789s1122z\"\n;;\n11m;;\n",
        "{\"c1\",\"c2\",\"c3\",\"d4\",\"d5\",\"d6\",\"b7\",\"b8\",\"b9\",\"we\",\"we\",\"ws\",\"ws\"}\n[c1c1]",
    ] {
        assert_eq!(answers(text), Ok(vec![1, 0]), "{text:?}");
    }
}

#[test]
fn errors_point_at_their_cause() {
    for (text, fault, culprit) in [
        ("11m\n123m4x", Fault::NoSuit, "4x"),
        ("123 m", Fault::NoSuit, "123"),
        ("123x456y", Fault::NoSuit, "123x456y"),
        ("1283z", Fault::NoSuchHonour, "8"),
        ("0z", Fault::NoSuchHonour, "0"),
        ("b1 b10", Fault::NotACard, "b10"),
        ("b1 b12m", Fault::NotACard, "b12m"),
        ("b1 west", Fault::NotACard, "west"),
        ("12mé", Fault::NotACard, "é"),
        ("123m456p typo\n11m", Fault::NotACard, "typo"),
        ("11m\ntotal", Fault::NotACard, "total"),
        ("11m\n 123m \n", Fault::Size(3, Rules::Riichi), "123m"),
        ("1m MH", Fault::Joker, "MH"),
        ("5555m c5", Fault::FifthCopy, "c5"),
        ("55550m", Fault::FifthCopy, "0"),
        ("Hands we played\n11m", Fault::NotACard, "Hands"),
    ] {
        assert_eq!(answers(text), Err((fault.to_string(), culprit)), "{text:?}");
    }
    for size in [16 + 13, 256 + 13] {
        for card in ["1m", "mh"] {
            let error = Hand::parse(&card.repeat(size), Rules::Contest).unwrap_err();
            assert_eq!(error.message, Fault::Size(size, Rules::Contest).to_string());
        }
    }
}

#[test]
fn any_text_gives_hands_or_an_error_inside_it() {
    let pieces = [
        "1", "0", "9", "m", "z", "h", "b", "w", "e", " ", "\n", "\r", "#", "é", "\u{3000}", "11m",
    ];
    let mut random = Seeded::new(9);
    for _ in 0..20_000 {
        let length = random.below(12);
        let text: String = (0..length)
            .map(|_| pieces[random.below(pieces.len())])
            .collect();
        if let Err((_, culprit)) = answers(&text) {
            assert!(
                !culprit.is_empty() && !culprit.contains(['\n', '\r']),
                "{text:?}"
            );
        }
    }
}
