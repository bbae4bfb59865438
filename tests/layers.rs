//! Each layer imports only from those below it.

use std::fs;
use std::path::Path;

/// Top first.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["repl", "lsp"],
    &["terminal"],
    &["session"],
    &["ide", "vm"],
    &["check"],
    &["commands"],
    &["layout"],
    &["words", "solvers", "syntax"],
    &["value"],
    &["host"],
    &["diagnostic", "svg"],
    &["input"],
    &["budget", "report", "journal", "random"],
];

fn level(module: &str) -> usize {
    let level = LAYERS.iter().position(|layer| layer.contains(&module));
    level.unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

/// The modules that `path::...` or `{first, second}` starts with.
fn modules(path: &str) -> Vec<&str> {
    match path.strip_prefix('{') {
        Some(group) => group
            .split(',')
            .flat_map(|part| modules(part.trim()))
            .collect(),
        None => path
            .split(|next: char| !next.is_alphanumeric())
            .take(1)
            .collect(),
    }
}

fn check(module: &str, path: &Path) {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .for_each(|entry| check(module, &entry.unwrap().path()));
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    for used in code
        .flat_map(|line| line.split("crate::").skip(1))
        .flat_map(modules)
    {
        let is_allowed = match module {
            "solvers" => [module, "input", "budget", "random"].contains(&used),
            _ => used == module || level(used) > level(module),
        };
        assert!(is_allowed, "{} imports `{used}`", path.display());
    }
}

#[test]
fn no_import_points_up() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if !["lib", "main", "build"].contains(&module) {
            check(module, &path);
        }
    }
}
