//! Telling a cell that only names a unit, as those under a header sometimes do.

const NAMES: &str = "kg g mg t lb lbs oz km m cm mm mi ft in l ml kwh w kw s sec min h hr hour day week month year yr \
                     usd eur gbp chf jpy cad aud inr cny euro dollar cent pc pcs unit percent pct c f mph km/h";

/// Whether a cell is a currency sign, `%` or a common unit, alone or as in `(kg)` and `$/month`.
pub fn is_unit(cell: &str) -> bool {
    let cell = cell.to_lowercase();
    let inside = cell.trim_matches(['(', ')', '[', ']', ' ']);
    let is_known = |name: &str| {
        NAMES
            .split_whitespace()
            .any(|known| known == name || name.strip_suffix('s') == Some(known))
    };
    let is_part = |part: &str| {
        let name =
            part.trim_matches(|c| super::numbers::CURRENCIES.contains(&c) || "%°²³.".contains(c));
        !part.is_empty() && (name.is_empty() || name == "per" || is_known(name))
    };
    inside.split(['/', ' ']).all(is_part)
}
