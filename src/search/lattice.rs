//! A translation that is given but for some choices, as the tokens that may follow each other.

use crate::subwords::Token;

/// One way to fill a place in the sentence.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    /// Its tokens after a space, and after none. They may be empty.
    pub spaced: Vec<Token>,
    pub glued: Vec<Token>,
    /// Whether it ends in a space. One without any text leaves that as it was.
    pub ends_in_space: Option<bool>,
    /// In nats.
    pub cost: f32,
}

impl Choice {
    /// Its tokens, and whether a space follows them.
    fn after(&self, follows_space: bool) -> (&[Token], bool) {
        let tokens = if follows_space { &self.spaced } else { &self.glued };
        (tokens, self.ends_in_space.unwrap_or(follows_space))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub token: Token,
    pub cost: f32,
    pub to: u32,
}

/// Every path through it reaches the end of the sentence.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lattice {
    places: Vec<Vec<Choice>>,
    /// The steps from each node.
    nodes: Vec<Vec<Step>>,
    pub start: u32,
}

impl Lattice {
    /// Each place needs a choice.
    pub fn new(places: Vec<Vec<Choice>>, end: Token) -> Self {
        let mut lattice =
            Self { nodes: vec![vec![Step { token: end, cost: 0.0, to: 0 }]], ..Self::default() };
        // Where the rest of the sentence begins, after no space and after one.
        let mut rest = [0; 2];
        for choices in places.iter().rev() {
            rest = [false, true].map(|follows_space| lattice.add_place(choices, follows_space, rest));
        }
        Self { places, start: rest[1], ..lattice }
    }

    /// Choices that begin alike share their first steps, so each pays its cost with the step after its last.
    fn add_place(&mut self, choices: &[Choice], follows_space: bool, rest: [u32; 2]) -> u32 {
        let first = self.add_node();
        for choice in choices {
            let (tokens, ends_in_space) = choice.after(follows_space);
            let last = tokens.iter().fold(first, |node, &token| {
                let shared = self.steps(node).iter().find(|step| step.token == token && step.to > first);
                shared.map(|step| step.to).unwrap_or_else(|| {
                    let to = self.add_node();
                    self.nodes[node as usize].push(Step { token, cost: 0.0, to });
                    to
                })
            });
            let onwards = self.steps(rest[usize::from(ends_in_space)]).to_vec();
            let onwards = onwards.into_iter().map(|step| Step { cost: step.cost + choice.cost, ..step });
            self.nodes[last as usize].extend(onwards);
        }
        first
    }

    fn add_node(&mut self) -> u32 {
        self.nodes.push(Vec::new());
        self.nodes.len() as u32 - 1
    }

    pub fn steps(&self, node: u32) -> &[Step] {
        &self.nodes[node as usize]
    }

    /// The number of the choice that a path has made in each place. Of those with the same tokens, the first.
    pub fn choices(&self, path: &[Token]) -> Option<Vec<usize>> {
        let mut readings = vec![(path, true, Vec::new())];
        for choices in &self.places {
            for (rest, follows_space, made) in std::mem::take(&mut readings) {
                for (nth, choice) in choices.iter().enumerate() {
                    let (tokens, ends_in_space) = choice.after(follows_space);
                    let is_new = |rest: &&[Token]| {
                        readings.iter().all(|own| (own.0.len(), own.1) != (rest.len(), ends_in_space))
                    };
                    if let Some(rest) = rest.strip_prefix(tokens).filter(is_new) {
                        readings.push((rest, ends_in_space, [&made[..], &[nth]].concat()));
                    }
                }
            }
        }
        readings.into_iter().find(|(rest, ..)| rest.is_empty()).map(|(.., made)| made)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const END: Token = 0;

    /// The tokens of a glued choice are ten more.
    fn choice(tokens: &[Token], ends_in_space: Option<bool>, cost: f32) -> Choice {
        let glued = tokens.iter().map(|token| token + 10).collect();
        Choice { spaced: tokens.to_vec(), glued, ends_in_space, cost }
    }

    fn paths(lattice: &Lattice, node: u32) -> Vec<(Vec<Token>, f32)> {
        let after = |step: &Step| match step.token {
            END => vec![(Vec::new(), step.cost)],
            token => Vec::from_iter(
                paths(lattice, step.to)
                    .iter()
                    .map(|(rest, cost)| ([&[token], &rest[..]].concat(), cost + step.cost)),
            ),
        };
        lattice.steps(node).iter().flat_map(after).collect()
    }

    #[test]
    fn its_paths_are_the_combinations_of_choices_and_tell_which() {
        let article =
            vec![choice(&[1], Some(true), 0.0), choice(&[1, 2], Some(false), 1.0), choice(&[], None, 2.0)];
        let noun = vec![choice(&[3], Some(false), 0.0), choice(&[3, 4], Some(false), 4.0)];
        let lattice = Lattice::new(vec![article, noun], END);
        let mut found = paths(&lattice, lattice.start);
        found.sort_by(|a, b| a.1.total_cmp(&b.1));
        let wanted: [(&[Token], f32, [usize; 2]); 6] = [
            (&[1, 3], 0.0, [0, 0]),
            (&[1, 2, 13], 1.0, [1, 0]),
            (&[3], 2.0, [2, 0]),
            (&[1, 3, 4], 4.0, [0, 1]),
            (&[1, 2, 13, 14], 5.0, [1, 1]),
            (&[3, 4], 6.0, [2, 1]),
        ];
        assert_eq!(found, wanted.map(|(path, cost, _)| (path.to_vec(), cost)));
        for (path, _, made) in wanted {
            assert_eq!(lattice.choices(path), Some(made.to_vec()));
        }
        assert_eq!(lattice.choices(&[1, 13]), None);
    }
}
