//! Sets of pairs of partitions that are still to be compared.

/// The pairs within `ours`, or else between it and `theirs`. Both are in order.
pub struct Job {
    pub ours: Vec<u32>,
    pub theirs: Option<Vec<u32>>,
}

impl Job {
    pub fn within(ours: Vec<u32>) -> Self {
        Self { ours, theirs: None }
    }

    pub fn size(&self) -> usize {
        self.ours.len() + self.theirs.as_ref().map_or(0, Vec::len)
    }

    /// Whether its sides are alike in size. A lopsided job mostly loses the larger side at once.
    pub fn is_balanced(&self) -> bool {
        let fewer =
            (self.theirs.as_ref()).map_or(self.size(), |theirs| theirs.len().min(self.ours.len()));
        fewer * 8 >= self.size()
    }

    /// Its partitions, in order.
    pub fn rules(&self) -> Vec<u32> {
        let mut rules = [&self.ours, self.theirs.as_deref().unwrap_or(&[])].concat();
        rules.sort();
        rules
    }

    /// The same job with each partition known by its position in `rules`.
    pub fn renumbered(&self, rules: &[u32]) -> Self {
        let renumber = |side: &Vec<u32>| {
            let mut side = side.iter().peekable();
            let present = (0..)
                .zip(rules)
                .filter(|(_, rule)| side.next_if_eq(rule).is_some());
            present.map(|(position, _)| position).collect()
        };
        Self {
            ours: renumber(&self.ours),
            theirs: self.theirs.as_ref().map(renumber),
        }
    }

    /// Adds to `jobs` all of the pairs but those with one partition `below` and the other `above`.
    pub fn split(
        self,
        below: impl Fn(u32) -> bool,
        above: impl Fn(u32) -> bool,
        jobs: &mut Vec<Self>,
    ) {
        let mut add = |ours: Vec<u32>, theirs: Option<Vec<u32>>| {
            if !ours.is_empty() && theirs.as_ref().is_none_or(|theirs| !theirs.is_empty()) {
                jobs.push(Self { ours, theirs });
            }
        };
        let (across, aside) = divide(&self.ours, |rule| !below(rule) & !above(rule));
        let (low, high) = divide(&aside, &below);
        let Some(theirs) = self.theirs else {
            add(across.clone(), Some(aside));
            return [across, high, low]
                .into_iter()
                .for_each(|ours| add(ours, None));
        };
        if !high.is_empty() {
            add(divide(&theirs, below).1, Some(high));
        }
        if !low.is_empty() {
            add(divide(&theirs, above).1, Some(low));
        }
        add(theirs, Some(across));
    }
}

/// The rules that pass `test` and those that fail it, with no branch for the processor to guess.
pub fn divide(rules: &[u32], test: impl Fn(u32) -> bool) -> (Vec<u32>, Vec<u32>) {
    let (mut passed, mut failed) = (vec![0; rules.len()], vec![0; rules.len()]);
    let mut count = 0;
    for (index, &rule) in rules.iter().enumerate() {
        (passed[count], failed[index - count]) = (rule, rule);
        count += usize::from(test(rule));
    }
    passed.truncate(count);
    failed.truncate(rules.len() - count);
    (passed, failed)
}
