//! The word `chart`.

use unicode_width::UnicodeWidthStr;

use super::Call;
use crate::diagnostic::{Diagnostic, Result};
use crate::report::{Line, Report, Role, elide, printable};
use crate::value::number::{MathContext, Settings};
use crate::value::{Context, Form, Number, Value};

const MAX_BARS: usize = 100_000;
const LONGEST_BAR: usize = 60;

/// Digits enough to read a bar by, for a number that would print long.
const FIGURE_PRECISION: u32 = 6;

struct Bar {
    label: String,
    figure: String,
    number: Number,
}

pub(super) fn draw(call: &mut Call) -> Result<()> {
    let (list, context) = (call.list(0)?, call.context);
    if list.len() > MAX_BARS {
        return Err(Diagnostic::new(
            "this chart would be past the limit of 100,000 bars",
        ));
    }
    context.charge_items(list.len())?;
    let style = context.host.style();
    let bars = list
        .iter()
        .enumerate()
        .map(|(index, item)| bar(index, item, style.width, context));
    let bars = bars.collect::<Result<Vec<_>>>()?;
    if style.json {
        return call.args[0].print(context);
    }

    let widest = |text: fn(&Bar) -> &str| bars.iter().map(|bar| text(bar).width()).max();
    let label_width = widest(|bar| &bar.label).unwrap_or(0);
    let figure_width = widest(|bar| &bar.figure).unwrap_or(0);
    let room = style
        .width
        .saturating_sub(label_width + figure_width + 3)
        .clamp(1, LONGEST_BAR);

    let zero = Number::Small(0);
    let numbers = || bars.iter().map(|bar| &bar.number).chain([&zero]);
    let low = numbers().min_by(|a, b| a.total_cmp(b)).unwrap_or(&zero);
    let high = numbers().max_by(|a, b| a.total_cmp(b)).unwrap_or(&zero);
    let extent = high.sub(low, context.math)?;
    let cells = |number: &Number| -> Result<f64> {
        if extent.total_cmp(&zero).is_eq() {
            return Ok(0.0);
        }
        Ok(number.div(&extent, context.math)?.to_f64() * room as f64)
    };
    let axis = (-cells(low)?).round() as usize;

    let mut report = Report::new(style.width);
    for Bar {
        label,
        figure,
        number,
    } in &bars
    {
        let gap = " ".repeat(label_width - label.width() + 1 + figure_width - figure.width());
        let mut line = Line::of(Role::Plain, label)
            .with(Role::Plain, gap)
            .with(Role::Dim, figure);
        let length = cells(number)?;
        if length < 0.0 {
            let blocks = ((-length).round() as usize).min(axis);
            line.push(Role::Plain, " ".repeat(1 + axis - blocks))
                .push(Role::Bad, "█".repeat(blocks));
        } else if length > 0.0 {
            line.push(Role::Plain, " ".repeat(1 + axis))
                .push(Role::First, blocks(length));
        }
        report.add(line);
    }
    context.host.show(&report)
}

fn bar(index: usize, item: Value, width: usize, context: &Context) -> Result<Bar> {
    let (label, amount) = match &item {
        Value::List(pair) if pair.len() == 2 => (pair.get(0), pair.get(1)),
        _ => (Some(index.into()), Some(item.clone())),
    };
    let (Some(label), Some(Value::Number(number))) = (label, amount) else {
        return Err(Diagnostic::new(format!(
            "`chart` needs numbers or `[label number]` pairs, but item {index} is {}",
            item.describe()
        )));
    };
    let label = label.to_form(Form::Bare, context)?;
    let mut figure = String::new();
    number.write(&mut figure, context.math)?;
    if figure.len() > if number.is_integer() { width / 3 } else { 12 } {
        let settings = &Settings {
            precision: FIGURE_PRECISION,
            ..*context.math.settings
        };
        figure.clear();
        number.write_rounded(
            &mut figure,
            MathContext {
                settings,
                ..context.math
            },
        )?;
    }
    let fit = |text: &str| printable(&elide(text, width / 3)).into_owned();
    Ok(Bar {
        label: fit(&label),
        figure: fit(&figure),
        number,
    })
}

/// A bar `cells` long, to the nearest eighth, and never too short to see.
fn blocks(cells: f64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((cells * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}
