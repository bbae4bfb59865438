//! Sets of pairs of partitions that are still to be compared.

const ACROSS: u8 = 1;
const BELOW: u8 = 2;
const ABOVE: u8 = 4;

/// The pairs within `ours`, or else between it and `theirs`. Both are in order.
pub struct Job {
    pub ours: Vec<u32>,
    pub theirs: Option<Vec<u32>>,
}

impl Job {
    pub fn within(ours: Vec<u32>) -> Self {
        Self { ours, theirs: None }
    }

    /// Jobs that hold every pair of `rules` of different classes, and few of the others.
    pub fn across_classes(rules: Vec<u32>, classes: &[u32]) -> Vec<Self> {
        const SMALL: usize = 64;
        let class = |rule: &u32| classes[*rule as usize];
        let (mut jobs, mut groups) = (Vec::new(), vec![rules]);
        while let Some(group) = groups.pop() {
            let (least, most) = (group.iter().map(class).min(), group.iter().map(class).max());
            match least.zip(most).filter(|(least, most)| least < most) {
                None => {}
                Some(_) if group.len() <= SMALL => jobs.push(Self::within(group)),
                Some((least, most)) => {
                    let (ours, theirs): (Vec<_>, Vec<_>) = group
                        .iter()
                        .partition(|rule| class(rule) <= least.midpoint(most));
                    groups.extend([ours.clone(), theirs.clone()]);
                    jobs.push(Self {
                        ours,
                        theirs: Some(theirs),
                    });
                }
            }
        }
        jobs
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

    /// The same job on a copy, whose entries are copies of the partitions in `originals`, in order.
    pub fn renumbered(&self, originals: &[u32]) -> Self {
        let renumber = |side: &Vec<u32>| {
            let mut side = side.iter().peekable();
            let is_present = |(_, rule): &(u32, &u32)| {
                while side.next_if(|other| other < rule).is_some() {}
                side.peek() == Some(rule)
            };
            (0..)
                .zip(originals)
                .filter(is_present)
                .map(|(entry, _)| entry)
                .collect()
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
        let side = |rule| ACROSS << (u8::from(below(rule)) + 2 * u8::from(above(rule)));
        let ours = Labelled::new(&self.ours, side);
        let [across, low, high] = [ACROSS, BELOW, ABOVE].map(|side| ours.only(side));
        let Some(theirs) = self.theirs else {
            if !across.is_empty() {
                add(across.clone(), Some(ours.only(BELOW | ABOVE)));
            }
            return [across, high, low]
                .into_iter()
                .for_each(|ours| add(ours, None));
        };
        let others = Labelled::new(&theirs, side);
        for (ours, side) in [(high, ABOVE), (low, BELOW)] {
            if !ours.is_empty() {
                add(others.only(side | ACROSS), Some(ours));
            }
        }
        add(theirs, Some(across));
    }
}

/// Partitions, each labelled with one bit, from which lists are drawn without a branch to guess.
pub struct Labelled<'a> {
    rules: &'a [u32],
    labels: Vec<u8>,
}

impl<'a> Labelled<'a> {
    pub fn new(rules: &'a [u32], label: impl Fn(u32) -> u8) -> Self {
        let labels = rules.iter().map(|&rule| label(rule)).collect();
        Self { rules, labels }
    }

    /// Those with one of these labels, in order.
    pub fn only(&self, wanted: u8) -> Vec<u32> {
        let is_wanted = |label: &u8| u32::from(label & wanted != 0);
        let count = self.labels.iter().map(is_wanted).sum::<u32>() as usize;
        if count == 0 || count == self.rules.len() {
            return self.rules[..count].to_vec();
        }
        let (mut chosen, mut next) = (vec![0; count + 1], 0);
        for (&rule, label) in self.rules.iter().zip(&self.labels) {
            chosen[next] = rule;
            next += is_wanted(label) as usize;
        }
        chosen.pop();
        chosen
    }
}
