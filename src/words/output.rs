//! Writing values and solvers' results to the output.

use crate::diagnostic::Result;
use crate::report::Report;
use crate::value::{Context, Form, Object, Record, Value, write_json_text};

/// Writes a value to the output, as `print` does.
pub fn print(value: &Value, context: &Context) -> Result<()> {
    let host = context.host;
    match value {
        _ if host.style().json => {
            let mut line = String::with_capacity(64);
            line.push_str("{\"value\":");
            value.write(&mut line, Form::Json, context)?;
            line.push('}');
            host.print(&line)
        }
        Value::Text(text) => host.print(text),
        _ if let Some(record) = value.downcast() => announce(record, false, context),
        _ => {
            let mut line = String::with_capacity(32);
            value.write(&mut line, Form::Bare, context)?;
            host.print(&line)
        }
    }
}

/// Writes a result to the output as its command does, with the reasoning if `explain` is set.
pub fn announce(record: &Record, explain: bool, context: &Context) -> Result<()> {
    const INDENT: usize = 2;
    let (host, style) = (context.host, context.host.style());
    let mut details = Report::new(style.width.saturating_sub(INDENT));
    let mut out = String::new();
    if style.json {
        record.write(&mut out, Form::Json, context)?;
        if explain {
            add_reasoning(record, &mut details, context)?;
            out.pop();
            out.push_str(",\"explanation\":");
            write_json_text(&mut out, &details.to_string(), context)?;
            out.push('}');
        }
        return host.print(&out);
    }

    if !matches!(&record.answer, Value::List(items) if items.is_empty()) {
        record.write(&mut out, Form::Bare, context)?;
        host.print(&out)?;
    }
    if explain || !style.quiet {
        record.consult(context, |solution, context| {
            solution.evidence(&mut details, context)
        })?;
    }
    if explain {
        add_reasoning(record, &mut details, context)?;
    }
    let mut report = Report::new(style.width);
    report.nest(INDENT, details);
    host.show(&report)
}

fn add_reasoning(record: &Record, report: &mut Report, context: &Context) -> Result<()> {
    report.gap();
    record.consult(context, |solution, context| {
        solution.explain(report, context)
    })?;
    report.field("time", format_args!("{:.1?} to the answer", record.took));
    Ok(())
}
