//! Seeded partitions in the contest's notation.

use crate::solvers::Seeded;

/// The most partitions that [`random`] makes.
pub const MAX_RANDOM: usize = 2_000_000;

const TOP: u8 = 100;

/// The least and the greatest value in each column.
type ColumnBounds = Vec<[u8; 2]>;

/// `count` partitions (at most [`MAX_RANDOM`]), one a line, that depend on the seed alone.
///
/// They are a shuffled tiling by cuts and pinwheels, with more columns as there are more of them.
/// For half of the seeds, one bound is then moved by one, which may spoil the tiling.
pub fn random(seed: u64, count: usize) -> String {
    let count = count.min(MAX_RANDOM);
    let mut random = Seeded::new(seed);
    let columns = random_columns(count);
    let mut boxes = Vec::with_capacity(count);
    let mut pending = vec![(vec![[0, TOP]; columns], count)];
    while let Some((bounds, share)) = pending.pop() {
        match share {
            0 => {}
            1 => boxes.push(bounds),
            _ => pending.extend(divide(bounds, share, &mut random)),
        }
    }
    random.shuffle(&mut boxes);
    if let Some(bounds) = boxes.get_mut(random.below(2 * count)) {
        let bound = &mut bounds[random.below(columns)][random.below(2)];
        let up = *bound == 0 || (*bound < TOP && random.below(2) == 0);
        *bound = if up { *bound + 1 } else { *bound - 1 };
    }
    boxes.iter().map(|bounds| line(bounds) + "\n").collect()
}

/// How many columns [`random`] gives to `count` partitions.
pub fn random_columns(count: usize) -> usize {
    2 + count.clamp(1, MAX_RANDOM).ilog(32) as usize
}

/// Divides a box, and its share of the partitions by volume, so that every part has room for its own.
fn divide(bounds: ColumnBounds, share: usize, random: &mut Seeded) -> Vec<(ColumnBounds, usize)> {
    let width = |[low, high]: [u8; 2]| usize::from(high - low) + 1;
    let mut order: Vec<usize> = (0..bounds.len()).collect();
    random.shuffle(&mut order);
    order.sort_by_key(|&column| std::cmp::Reverse(width(bounds[column]).ilog2()));
    let (x, y) = (order[0], order[1]);
    let mut thirds = |[low, high]: [u8; 2]| {
        let third = (width([low, high]) / 3).max(1);
        let mut step = || (third - random.below(third.div_ceil(2))) as u8;
        [
            low,
            low + step(),
            (high + 1).saturating_sub(step()),
            high + 1,
        ]
    };
    let ([x0, x1, x2, x3], [y0, y1, y2, y3]) = (thirds(bounds[x]), thirds(bounds[y]));
    let parts = if share >= 5 && width(bounds[y]) >= 3 && x1 < x2 && random.below(2) == 0 {
        let arms = [
            [x0, x2, y0, y1],
            [x2, x3, y0, y2],
            [x1, x3, y2, y3],
            [x0, x1, y1, y3],
        ];
        [&arms[..], &[[x1, x2, y1, y2]]].concat()
    } else {
        let cut = [x1, x2][random.below(2)];
        vec![[x0, cut, y0, y3], [cut, x3, y0, y3]]
    };
    // Each part gets one partition, and the rest go by the room that is left.
    let depth: u64 = (order[2..].iter().map(|&c| width(bounds[c]) as u64)).product();
    let room = |[x0, x1, y0, y1]: [u8; 4]| u64::from(x1 - x0) * u64::from(y1 - y0) * depth - 1;
    let mut rooms: u64 = parts.iter().map(|&part| room(part)).sum();
    let mut spare = (share - parts.len()) as u64;
    let place = |part: [u8; 4]| {
        let extra = (spare * room(part)).checked_div(rooms).unwrap_or(0);
        (spare, rooms) = (spare - extra, rooms - room(part));
        let mut bounds = bounds.clone();
        (bounds[x], bounds[y]) = ([part[0], part[1] - 1], [part[2], part[3] - 1]);
        (bounds, 1 + extra as usize)
    };
    parts.into_iter().map(place).collect()
}

fn line(bounds: &ColumnBounds) -> String {
    let mut constraints = Vec::new();
    for (name, &[low, high]) in ('a'..).zip(bounds) {
        if low == high {
            constraints.push(format!("{name}={low}"));
            continue;
        }
        constraints.extend((low > 0).then(|| format!("{name}>={low}")));
        constraints.extend((high < TOP).then(|| format!("{name}<={high}")));
    }
    match constraints.is_empty() {
        true => "-".into(),
        false => constraints.join(" "),
    }
}
