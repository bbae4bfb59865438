//! `reflow` on typeset pages, on layouts made here, and on noise.

mod command;
#[path = "../common/mod.rs"]
mod common;
mod layouts;
mod pages;
mod pdf_files;
mod pdfs;
mod properties;

use reckon::solvers::patient;
use reckon::solvers::reflow::{self, Heads, Reflowed};
use reckon::solvers::sheet::Sheet;

const ARTICLE: &str = include_str!("../../examples/data/tide-mill.txt");
const ARTICLE_PARAGRAPHS: &str = include_str!("pages/tide-mill.expected");

fn read(text: &str, heads: Heads) -> Reflowed {
    reflow::read(&Sheet::parse(text).unwrap(), heads, &mut patient).unwrap()
}

fn paragraphs(text: &str) -> Vec<String> {
    read(text, Heads::Drop).reading.paragraphs
}
