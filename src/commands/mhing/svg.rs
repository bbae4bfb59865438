//! The hand, its nearest win and its useful cards, as rows of tiles.

use crate::diagnostic::count;
use crate::solvers::mhing::{Card, Hand, Origin, Suit};
use crate::svg::{Colour, Font, Paint, Path, Point, Svg};

const TILE: Point = (44.0, 60.0);
const TILE_GAP: f64 = 3.0;
const GROUP_GAP: f64 = 14.0;
const WIDTH: f64 = 14.0 * (TILE.0 + TILE_GAP) + 6.0 * GROUP_GAP;
const HEADING_HEIGHT: f64 = 24.0;
const ROW_HEIGHT: f64 = TILE.1 + 34.0;

/// A card, the colour that marks it out, and the note under it.
type Tile = (Card, Option<Colour>, String);

pub(super) fn draw(hand: &Hand) -> Svg {
    let (plan, notation) = (hand.plan(), hand.notation());
    let tile = |card: Card, mark| (card, mark, card.name(notation).to_string());
    let mut spare = plan.discard.clone();
    let held = hand.cards().map(|card| {
        let place = spare.iter().position(|&other| other == card);
        tile(
            card,
            place
                .map(|place| spare.remove(place))
                .and(Some(Colour::Bad)),
        )
    });
    let placed = |&(card, origin): &(Card, Origin)| match origin {
        Origin::Held => tile(card, None),
        Origin::Drawn => tile(card, Some(Colour::Good)),
        Origin::Joker => (Card::JOKER, None, format!("={}", card.name(notation))),
    };
    let (heading, useful) = match hand.best_discard() {
        Some(best) => (
            format!("Useful after discarding {}", best.card.name(notation)),
            best.useful,
        ),
        None => ("Useful".into(), hand.useful()),
    };
    let with_supply = |card| match hand.unseen(&[card]) {
        Some(left) => vec![(card, None, format!("{} ×{left}", card.name(notation)))],
        None => vec![tile(card, None)],
    };
    let sections: [(&str, Vec<Vec<Tile>>); 4] = [
        ("Hand", vec![held.collect()]),
        (
            "Called",
            vec![hand.called().map(|card| tile(card, None)).collect()],
        ),
        (
            "Nearest win",
            plan.groups
                .iter()
                .map(|group| group.iter().map(placed).collect())
                .collect(),
        ),
        (&heading, useful.into_iter().map(with_supply).collect()),
    ];

    let (mut headings, mut tiles, mut y) = (Vec::new(), Vec::new(), 0.0);
    for (heading, groups) in sections
        .iter()
        .filter(|(_, groups)| !groups.concat().is_empty())
    {
        headings.push(((0.0, y + 8.0), heading));
        y += HEADING_HEIGHT;
        let has_singles = groups.iter().any(|group| group.len() == 1);
        let mut x = 0.0;
        for group in groups {
            for tile in group {
                if x + TILE.0 > WIDTH {
                    (x, y) = (0.0, y + ROW_HEIGHT - 8.0);
                }
                tiles.push(((x, y), tile));
                x += TILE.0 + TILE_GAP;
            }
            x += if has_singles { TILE_GAP } else { GROUP_GAP };
        }
        y += ROW_HEIGHT;
    }

    let mut svg = Svg::new(WIDTH, y - 10.0);
    svg.title(match hand.draws() {
        0 => "The hand has won".into(),
        draws => format!("{} from winning", count(draws.into(), "draw")),
    });
    svg.caption(format_args!(
        "{hand}, under the {} rules: {}.",
        hand.rules().name(),
        plan.form
    ));
    for (at, heading) in headings {
        svg.text(at, heading, Font::new(13.0, Colour::Muted).bold());
    }
    for (corner, tile) in tiles {
        draw_tile(&mut svg, corner, tile);
    }
    for (colour, meaning, cards) in [
        (Colour::Bad, "to discard", &plan.discard),
        (Colour::Good, "to draw", &plan.draw),
    ] {
        if !cards.is_empty() {
            svg.legend(colour, meaning);
        }
    }
    svg
}

fn draw_tile(svg: &mut Svg, (x, y): Point, (card, mark, note): &Tile) {
    svg.rect(
        (x, y + 3.0),
        TILE,
        6.0,
        Paint::fill(mark.unwrap_or(Colour::Rule)),
    );
    let edge = Paint::fill(Colour::Panel).outlined(
        mark.unwrap_or(Colour::Rule),
        if mark.is_some() { 2.0 } else { 1.0 },
    );
    svg.rect((x, y), TILE, 6.0, edge);
    let centre = (x + TILE.0 / 2.0, y + TILE.1 / 2.0);
    draw_face(svg, centre, *card);
    let font = Font::new(11.0, mark.unwrap_or(Colour::Muted)).centred();
    svg.text((centre.0, y + TILE.1 + 14.0), note, font);
}

/// The characters 万, 发 and 中 as strokes, since a viewer may have no font for them.
type Strokes = &'static [&'static [(i8, i8)]];
#[rustfmt::skip]
const MYRIAD: Strokes = &[&[(-10, 4), (10, 4)], &[(-2, 4), (-3, 14), (-9, 22)], &[(-2, 11), (7, 11), (5, 22), (1, 21)]];
#[rustfmt::skip]
const GREEN_DRAGON: Strokes = &[&[(-8, -15), (-11, -7), (13, -7)], &[(0, -17), (-4, 1), (-13, 13)],
    &[(-3, 0), (8, 0), (3, 10), (-5, 16)], &[(-3, 2), (3, 11), (12, 16)], &[(6, -16), (9, -12)]];
#[rustfmt::skip]
const RED_DRAGON: Strokes = &[&[(-12, -8), (12, -8), (11, 5), (-11, 5), (-12, -8)], &[(0, -18), (0, 18)]];

/// Everything on a face is placed from its centre.
fn draw_face(svg: &mut Svg, centre: Point, card: Card) {
    let at = |x: f64, y: f64| (centre.0 + x, centre.1 + y);
    let write = |svg: &mut Svg, strokes: Strokes, colour| {
        let mut path = Path::default();
        for stroke in strokes {
            for (index, &(x, y)) in stroke.iter().enumerate() {
                let step = if index == 0 {
                    Path::move_to
                } else {
                    Path::line_to
                };
                step(&mut path, at(x.into(), y.into()));
            }
        }
        svg.path(&path, Paint::stroke(colour, 2.6));
    };
    let large = |size, colour| Font::new(size, colour).bold().centred();
    let rank = card.index() % 9 + 1;
    match (card.suit(), rank) {
        (Suit::Characters, _) => {
            svg.text(at(0.0, -13.0), rank, large(22.0, Colour::Ink));
            write(svg, MYRIAD, Colour::Bad);
        }
        (Suit::Dots, _) => {
            let radius = [13.0, 7.5, 5.5, 5.5, 5.0, 4.5, 4.0, 3.8, 3.8][rank - 1];
            for (x, y) in pips(rank) {
                svg.circle(at(x, y), radius, Paint::stroke(Colour::First, 2.0));
                svg.circle(at(x, y), 0.4 * radius, Paint::fill(Colour::First));
            }
        }
        (Suit::Bamboo, _) => {
            let half = [17.0, 8.0, 7.5, 8.0, 7.5, 5.5, 5.5, 5.5, 5.5][rank - 1];
            for (x, y) in pips(rank) {
                svg.line(
                    at(x, y - half),
                    at(x, y + half),
                    Paint::stroke(Colour::Good, 3.2),
                );
                for node in [y - half, y, y + half] {
                    svg.line(
                        at(x - 2.2, node),
                        at(x + 2.2, node),
                        Paint::stroke(Colour::Good, 2.0),
                    );
                }
            }
        }
        (Suit::Honours, ..=4) => {
            svg.text(centre, &"ESWN"[rank - 1..rank], large(28.0, Colour::Ink))
        }
        (Suit::Honours, 5) => svg.rect(
            at(-11.0, -17.0),
            (22.0, 34.0),
            3.0,
            Paint::stroke(Colour::First, 2.6),
        ),
        (Suit::Honours, 6) => write(svg, GREEN_DRAGON, Colour::Good),
        (Suit::Honours, _) => write(svg, RED_DRAGON, Colour::Bad),
        (Suit::Joker, _) => svg.text(centre, "★", large(28.0, Colour::Accent)),
    }
}

/// Where the dots or sticks of a rank go, in centred rows.
fn pips(rank: usize) -> impl Iterator<Item = Point> {
    const ROWS: [&[u8]; 9] = [
        &[1],
        &[1, 1],
        &[1, 2],
        &[2, 2],
        &[2, 1, 2],
        &[2, 2, 2],
        &[1, 3, 3],
        &[3, 2, 3],
        &[3, 3, 3],
    ];
    let rows = ROWS[rank - 1];
    let down = match rank {
        ..=4 => 24.0,
        5 => 14.0,
        _ => 17.0,
    };
    let across = match rank {
        ..=6 => 20.0,
        _ => 12.0,
    };
    let centred = |index: usize, count: usize| index as f64 - (count - 1) as f64 / 2.0;
    rows.iter().enumerate().flat_map(move |(row, &count)| {
        (0..count.into()).map(move |pip| {
            (
                across * centred(pip, count.into()),
                down * centred(row, rows.len()),
            )
        })
    })
}
