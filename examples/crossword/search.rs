//! The largest sets of candidates whose crossings agree, by branch and bound.

use std::collections::BTreeMap;

use crate::puzzle::Cell;

/// A set of one clue's candidates, a bit each.
type Choices = u128;
pub const MAX_CANDIDATES: usize = Choices::BITS as usize;
pub const MAX_SETS: usize = 10;
const MAX_STEPS: usize = 300_000;

/// One clue's cells, and its candidates letter by letter.
pub struct Slot<'a> {
    pub cells: &'a [Cell],
    pub words: Vec<Vec<char>>,
}

#[derive(Default)]
pub struct Found {
    /// In each set, the candidate that each slot takes, if any.
    pub sets: Vec<Vec<Option<usize>>>,
    pub size: usize,
    pub steps: usize,
}

impl Found {
    /// Whether the search ran to its end, so that no larger set exists.
    pub fn is_complete(&self) -> bool {
        self.steps <= MAX_STEPS
    }
}

/// Where a slot meets `other`: for each letter that both can have there, the candidates of each.
struct Crossing {
    other: usize,
    agreeing: Vec<(Choices, Choices)>,
}

pub fn search(slots: &[Slot]) -> Found {
    let crossings: Vec<Vec<Crossing>> = (0..slots.len())
        .map(|slot| (0..slots.len()).filter_map(|other| crossing(slots, slot, other)).collect())
        .collect();
    let open: Vec<Choices> =
        slots.iter().map(|slot| (0..slot.words.len()).fold(0, |all, word| all | 1 << word)).collect();
    let mut search =
        Search { crossings: &crossings, taken: vec![None; slots.len()], found: Found::default() };
    search.descend(&open, 0);
    search.found
}

fn crossing(slots: &[Slot], slot: usize, other: usize) -> Option<Crossing> {
    let cell = slots[slot].cells.iter().find(|cell| slot != other && slots[other].cells.contains(cell))?;
    let by_letter = |Slot { cells, words }: &Slot| {
        let at = cells.iter().position(|each| each == cell)?;
        let mut groups = BTreeMap::<char, Choices>::new();
        (0..).zip(words).for_each(|(index, word)| *groups.entry(word[at]).or_default() |= 1 << index);
        Some(groups)
    };
    let ours = by_letter(&slots[slot])?;
    let theirs = by_letter(&slots[other])?;
    Some(Crossing {
        other,
        agreeing: ours.iter().filter_map(|(letter, ours)| Some((*ours, *theirs.get(letter)?))).collect(),
    })
}

struct Search<'a> {
    crossings: &'a [Vec<Crossing>],
    taken: Vec<Option<usize>>,
    found: Found,
}

impl Search<'_> {
    /// `open` holds what each undecided slot can still take.
    fn descend(&mut self, open: &[Choices], size: usize) {
        self.found.steps += 1;
        let most = size + self.most_to_come(open);
        let Some(slot) =
            (0..open.len()).filter(|&slot| open[slot] != 0).min_by_key(|&slot| open[slot].count_ones())
        else {
            if size > self.found.size {
                self.found.size = size;
                self.found.sets = Vec::new();
            }
            if self.is_worth(size) {
                self.found.sets.push(self.taken.clone());
            }
            return;
        };
        let mut words = open[slot];
        let mut rest = open.to_vec();
        // Each candidate in turn, and last none of them.
        while self.is_worth(most) && self.found.is_complete() {
            let word = words.trailing_zeros();
            rest.copy_from_slice(open);
            rest[slot] = 0;
            if words == 0 {
                self.taken[slot] = None;
                return self.descend(&rest, size);
            }
            for Crossing { other, agreeing } in
                self.crossings[slot].iter().filter(|crossing| open[crossing.other] != 0)
            {
                rest[*other] &=
                    agreeing.iter().find(|(ours, _)| ours >> word & 1 == 1).map_or(0, |(_, theirs)| *theirs);
            }
            self.taken[slot] = Some(word as usize);
            self.descend(&rest, size + 1);
            words &= words - 1;
        }
        self.taken[slot] = None;
    }

    fn is_worth(&self, size: usize) -> bool {
        size > self.found.size || size == self.found.size && self.found.sets.len() < MAX_SETS
    }

    /// Every open slot, less one for each separate pair that can no longer agree.
    fn most_to_come(&self, open: &[Choices]) -> usize {
        let mut unpaired = open.to_vec();
        let mut most = 0;
        for slot in 0..open.len() {
            let ours = std::mem::take(&mut unpaired[slot]);
            if ours != 0 {
                let clashes = |crossing: &&Crossing| {
                    let theirs = unpaired[crossing.other];
                    theirs != 0
                        && crossing.agreeing.iter().all(|pair| pair.0 & ours == 0 || pair.1 & theirs == 0)
                };
                if let Some(clash) = self.crossings[slot].iter().find(clashes) {
                    unpaired[clash.other] = 0;
                }
                most += 1;
            }
        }
        most
    }
}
