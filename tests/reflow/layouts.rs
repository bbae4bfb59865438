//! One small page for each thing that real pages do.

use reckon::solvers::reflow::Heads;

use crate::{ARTICLE, paragraphs, read};

/// Asserts the paragraphs of `page`, given with ` ¶ ` between them.
#[track_caller]
fn reads(page: &str, expected: &str) {
    assert_eq!(paragraphs(page).join(" ¶ "), expected);
}

#[test]
fn narrow_columns_are_read_down() {
    reads(
        "one two    five\nthree      six\nfour",
        "one two three four five six",
    );
    reads("a    c\n\nb    d", "a ¶ b c ¶ d");
    reads(" \n\x0c\n", "");
}

#[test]
fn a_table_is_read_across() {
    let table = "Tide      Height    Flour\nSpring    4.8       310\nMiddle    3.9       240\nNeap      3.1       150";
    reads(
        table,
        "Tide Height Flour ¶ Spring 4.8 310 ¶ Middle 3.9 240 ¶ Neap 3.1 150",
    );
    reads(
        "The pond ......... 1\nthe wheel ........ 4",
        "The pond ......... 1 ¶ the wheel ........ 4",
    );
}

#[test]
fn a_list_keeps_its_labels() {
    let list = "
1.   Close the sluice before the tide turns, and
     check that nothing is caught in the gates.
2.   Wait until the wheel stands clear of the
     water outside.
3.   Open the sluice slowly.";
    reads(
        list,
        "1. Close the sluice before the tide turns, and check that nothing is caught in the gates. ¶ 2. Wait until the wheel stands clear of the water outside. ¶ 3. Open the sluice slowly.",
    );
}

#[test]
fn a_glossary_is_read_across() {
    let glossary = "
neap tide                 the smallest rise and fall of the month
spring tide, springs      the largest, at the new and full moon
ebb                       the time while the water is falling
high water, full tide     the moment at which it turns again
sluice                    the gate that lets water to the wheel";
    let words: Vec<&str> = glossary.split_whitespace().collect();
    assert_eq!(paragraphs(glossary).join(" "), words.join(" "));
}

#[test]
fn a_short_line_alone_ends_a_paragraph() {
    let page = "
The pond fills twice a day and it is
emptied through the wheel each time.
Nobody has to tend it.
The stones are another matter, since
they wear smooth within a few weeks.";
    reads(
        page,
        "The pond fills twice a day and it is emptied through the wheel each time. Nobody has to tend it. ¶ The stones are another matter, since they wear smooth within a few weeks.",
    );
}

#[test]
fn rows_that_hold_only_other_columns_end_no_paragraph() {
    let page = "
The pond fills twice a day and it     The stones are another matter, as     The sacks go down to the quay on
is shut in by a pair of gates that    they wear smooth within a month       a cart, and from there they go by
swing with the tide and need no
                                      and must then be dressed by hand,
                                                                            barge to the bakers of the town,
tending in the night, or in storms.
                                      which takes a man two whole days.
                                                                            who pay for them once a quarter.";
    let found = paragraphs(page).join(" ¶ ");
    for unbroken in ["need no tending", "by hand, which", "the town, who"] {
        assert!(found.contains(unbroken), "{found}");
    }
}

#[test]
fn the_end_of_a_spaced_line_may_drop_a_row() {
    let page = "
The pond fills twice a day and it is
shut in by two
                        heavy wooden
gates that swing with the tide.";
    reads(
        page,
        "The pond fills twice a day and it is shut in by two heavy wooden gates that swing with the tide.",
    );
}

#[test]
fn an_item_may_end_with_a_conjunction() {
    let list = "
(a) Close the sluice before the tide
turns, and lock it with a pin; and
(b) wait until the wheel stands clear.";
    reads(
        list,
        "(a) Close the sluice before the tide turns, and lock it with a pin; and ¶ (b) wait until the wheel stands clear.",
    );
}

#[test]
fn a_full_line_of_names_is_no_heading() {
    let page = "
The Earl of Essex and Lady Jane
Grey then held it for many years.
The Abbot of Ely and the Prior
bought it from their heirs.";
    reads(page, &page.split_whitespace().collect::<Vec<_>>().join(" "));
}

#[test]
fn a_paragraph_is_joined_round_a_footnote() {
    let page = "
The pond fills twice a day and it      wheel each time, so that nobody
is shut in by a pair of gates that     has to tend it in the night or
swing with the tide. It is then let    to keep watch in bad weather.
out, a little at a time, through the
                                       The stones are another matter,
                                       since they wear smooth within a
* The gates are of elm.                few weeks.";
    reads(
        page,
        "The pond fills twice a day and it is shut in by a pair of gates that swing with the tide. It is then let out, a little at a time, through the wheel each time, so that nobody has to tend it in the night or to keep watch in bad weather. ¶ * The gates are of elm. ¶ The stones are another matter, since they wear smooth within a few weeks.",
    );
}

#[test]
fn words_that_touch_across_the_gutter_are_parted() {
    let page = "
The pond fills twice a day and it    wheel each time, so that nobody
is shut in by a pair of gates that   has to tend it in the night or
swing with the tide, in all weathers.to keep watch in bad weather,
It is let out slowly through the     and the miller can sleep.";
    reads(
        page,
        "The pond fills twice a day and it is shut in by a pair of gates that swing with the tide, in all weathers. It is let out slowly through the wheel each time, so that nobody has to tend it in the night or to keep watch in bad weather, and the miller can sleep.",
    );
}

#[test]
fn hyphens_are_judged_by_the_documents_own_words() {
    reads(
        "we re-sign it, and then we re-\nsign it",
        "we re-sign it, and then we re-sign it",
    );
    reads(
        "we resign, and then we all re-\nsign again",
        "we resign, and then we all resign again",
    );
    reads(
        "an old mill with a tempo-\nrary roof",
        "an old mill with a temporary roof",
    );
    reads(
        "any mill where it stands, or any-\nwhere else, has a tempo-\nrary roof",
        "any mill where it stands, or anywhere else, has a temporary roof",
    );
    reads(
        "a mill built by the Anglo-\nNorman lords in 1086-\n1090",
        "a mill built by the Anglo-Norman lords in 1086-1090",
    );
    reads(
        "both the salt-\nand fresh-water mills",
        "both the salt- and fresh-water mills",
    );
    reads(
        "the tide is well\u{ad}\nbehaved—\nmostly",
        "the tide is wellbehaved—mostly",
    );
}

#[test]
fn lines_without_spaces_are_joined_without_one() {
    reads(
        "潮が満ちると水門が開いて、池に\n海水がたまります。",
        "潮が満ちると水門が開いて、池に海水がたまります。",
    );
}

#[test]
fn heads_are_dropped_or_kept_after_the_paragraph_they_interrupt() {
    assert_eq!(
        read(ARTICLE, Heads::Drop).dropped,
        [
            "-1-",
            "Estuary Notes Keeping Time",
            "-2-",
            "Estuary Notes Keeping Time",
            "-3-"
        ]
    );
    let pages = "The pond fills twice a day and\n\n\n               1\n\x0cis emptied through the wheel.\n\n\n               2\n";
    let kept = read(pages, Heads::Keep).reading.paragraphs;
    assert_eq!(
        kept,
        [
            "The pond fills twice a day and is emptied through the wheel.",
            "1",
            "2"
        ]
    );
}

#[test]
fn a_heading_at_the_top_of_a_page_is_no_running_head() {
    let pages = "Chapter 1\n\nThe pond fills.\n\x0cChapter 2\n\nThe wheel turns.\n\x0c3 Stones\n\nThey grind.\n";
    reads(
        pages,
        "Chapter 1 ¶ The pond fills. ¶ Chapter 2 ¶ The wheel turns. ¶ 3 Stones ¶ They grind.",
    );
}

#[test]
fn an_address_keeps_its_hyphen() {
    for address in [
        "https://example.com/my-",
        "www.my-",
        "example.com/my-",
        "me@my-",
    ] {
        let found = paragraphs(&format!("See {address}\npage for more."));
        assert_eq!(found, [format!("See {address}page for more.")]);
    }
}

#[test]
fn every_kind_of_hyphen_is_mended() {
    for hyphen in ['-', '\u{ad}', '\u{2010}', '\u{2011}'] {
        let found = paragraphs(&format!("It is only a tempo{hyphen}\nrary cure."));
        assert_eq!(found, ["It is only a temporary cure."]);
    }
}
