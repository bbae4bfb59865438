//! The words `chart` and `svg`.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::host::locate;
use crate::report::{Line, Report, Role, elide, printable};
use crate::svg::{Colour, Font, Paint, Svg};
use crate::value::number::{MathContext, Settings};
use crate::value::{Context, Form, Number, Quantity, Value};

const MAX_BARS: usize = 100_000;
const LONGEST_BAR: usize = 60;
const LONGEST_LABEL: usize = 400;

/// Digits enough to read a bar by, for a number that would print long.
const FIGURE_PRECISION: u32 = 6;

struct Bar {
    label: String,
    figure: String,
    /// Its signed share of the distance from the lowest to the highest of the numbers and zero.
    length: f64,
}

pub(super) fn draw(call: &mut Call) -> Result<()> {
    let (list, context) = (call.list(0)?, call.context);
    if list.len() > MAX_BARS {
        return Err(Diagnostic::limit(
            "this chart would be past the limit of 100,000 bars",
        ));
    }
    context.charge_items(list.len())?;
    let style = context.host.style();
    let items = list.iter().enumerate();
    let mut first = None;
    let items = items.map(|(index, item)| bar(index, item, &mut first, style.width, context));
    let (mut bars, numbers): (Vec<Bar>, Vec<Number>) = items.collect::<Result<_>>()?;

    let (mut low, mut high) = (Number::Small(0), Number::Small(0));
    for number in &numbers {
        if number.compare(&low, context.math)?.is_lt() {
            low = number.clone();
        } else if number.compare(&high, context.math)?.is_gt() {
            high = number.clone();
        }
    }
    let extent = high.sub(&low, context.math)?;
    if extent.signum(context.math)?.is_ne() {
        for (bar, number) in bars.iter_mut().zip(&numbers) {
            bar.length = number.div(&extent, context.math)?.to_double(context.math)?;
        }
    }

    if style.json {
        super::print(&call.args[0], context)?;
    } else {
        context.host.show(&report(&bars, style.width))?;
    }
    context.host.keep_picture(Box::new(move || picture(&bars)));
    Ok(())
}

pub(super) fn write_svg(call: &mut Call) -> Result<()> {
    let (host, path) = (call.context.host, locate(Path::new(""), call.text(0)?));
    let picture = host.latest_picture()?.ok_or_else(|| {
        Diagnostic::new("there is no chart or plot yet")
            .help("draw one first, as `[3 1 2] chart`; a solver takes `--svg FILE`")
    })?;
    host.write_picture(&path, &picture)
}

/// The share of the room that lies left of zero.
fn negative_share(bars: &[Bar]) -> f64 {
    bars.iter().map(|bar| -bar.length).fold(0.0, f64::max)
}

fn report(bars: &[Bar], width: usize) -> Report {
    let fit = |text: &str| printable(&elide(text, width / 3)).into_owned();
    let texts = bars.iter().map(|bar| [fit(&bar.label), fit(&bar.figure)]);
    let texts: Vec<_> = texts.collect();
    let widest = |column: usize| texts.iter().map(|row| row[column].width()).max();
    let text_width = widest(0).unwrap_or(0) + 1 + widest(1).unwrap_or(0);
    let room = width.saturating_sub(text_width + 2).clamp(1, LONGEST_BAR) as f64;
    let axis = (negative_share(bars) * room).round() as usize;

    let mut report = Report::new(width);
    for (bar, [label, figure]) in bars.iter().zip(&texts) {
        let gap = " ".repeat(text_width - label.width() - figure.width());
        let mut line = Line::of(Role::Plain, label)
            .with(Role::Plain, gap)
            .with(Role::Dim, figure);
        let cells = bar.length * room;
        if cells < 0.0 {
            let blocks = ((-cells).round() as usize).min(axis);
            line.push(Role::Plain, " ".repeat(1 + axis - blocks))
                .push(Role::Bad, "█".repeat(blocks));
        } else if cells > 0.0 {
            line.push(Role::Plain, " ".repeat(1 + axis))
                .push(Role::First, blocks(cells));
        }
        report.add(line);
    }
    report
}

/// Many bars are drawn thinner, and only as many of them are labelled as there is room for.
fn picture(bars: &[Bar]) -> Svg {
    const ROOM: f64 = 520.0;
    const TALLEST: f64 = 6000.0;
    const GAP: f64 = 12.0;
    let pitch = (TALLEST / bars.len() as f64).min(26.0);
    let labelled_every = (15.0 / pitch).ceil() as usize;
    let [labels, figures] =
        [Colour::Ink, Colour::Muted].map(|colour| Font::new(13.0, colour).right_aligned());
    let label = |bar: &Bar| elide(&bar.label, 60).into_owned();
    let widest = |width: &dyn Fn(&Bar) -> f64| bars.iter().map(width).fold(0.0, f64::max);
    let labels_end = widest(&|bar| labels.width(&label(bar)));
    let figures_end = labels_end + GAP + widest(&|bar| figures.width(&bar.figure));
    let axis = figures_end + GAP + negative_share(bars) * ROOM;
    let height = pitch * bars.len() as f64;

    let mut svg = Svg::new(figures_end + GAP + ROOM, height);
    let thickness = if labelled_every == 1 { 0.7 } else { 1.0 } * pitch;
    for (index, bar) in bars.iter().enumerate() {
        let (y, length) = ((index as f64 + 0.5) * pitch, bar.length * ROOM);
        if index % labelled_every == 0 {
            svg.text((labels_end, y), label(bar), labels);
            svg.text((figures_end, y), &bar.figure, figures);
        }
        let colour = if length < 0.0 {
            Colour::Bad
        } else {
            Colour::First
        };
        let corner = (axis + length.min(0.0), y - thickness / 2.0);
        let size = (length.abs(), thickness);
        svg.rect(corner, size, thickness / 8.0, Paint::fill(colour));
    }
    svg.line(
        (axis, 0.0),
        (axis, height),
        Paint::stroke(Colour::Muted, 1.0),
    );
    svg
}

/// An item's bar, which has no length yet, and its number in the unit of the `first` amount.
fn bar(
    index: usize,
    item: Value,
    first: &mut Option<Value>,
    width: usize,
    context: &Context,
) -> Result<(Bar, Number)> {
    let (label, amount) = match &item {
        Value::List(pair) if pair.len() == 2 => (pair.get(0), pair.get(1)),
        _ => (Some(index.into()), Some(item.clone())),
    };
    let amount = amount.unwrap_or_default();
    if amount.to_i64() != Some(0) && Quantity::amount_of(&amount).is_some() {
        // Only amounts that have an order between them can share a scale.
        amount.compare(first.get_or_insert_with(|| amount.clone()), context)?;
    }
    let measured = match (
        amount.downcast::<Quantity>(),
        first.as_ref().and_then(Value::downcast::<Quantity>),
    ) {
        (Some(quantity), Some(first)) => quantity.amount_in(&first.unit, context)?,
        _ => amount.clone(),
    };
    let (Some(label), Value::Number(number)) = (label, measured) else {
        return Err(Diagnostic::new(format!(
            "`chart` needs numbers or `[label number]` pairs, but item {index} is {}",
            item.describe()
        )));
    };
    let label = label.to_form(Form::Bare, context)?;
    let mut figure = amount.to_form(Form::Bare, context)?;
    if figure.len() > if number.is_integer() { width / 3 } else { 12 } {
        let settings = &Settings {
            precision: FIGURE_PRECISION,
            ..*context.math.settings
        };
        figure.clear();
        let math = MathContext {
            settings,
            ..context.math
        };
        amount.write_numbers(&mut figure, &|out, x| Ok(x.write_rounded(out, math)?))?;
    }
    let bar = Bar {
        label: elide(&label, LONGEST_LABEL).into_owned(),
        figure,
        length: 0.0,
    };
    Ok((bar, number))
}

/// A bar `cells` long, to the nearest eighth, and never too short to see.
fn blocks(cells: f64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((cells * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}
