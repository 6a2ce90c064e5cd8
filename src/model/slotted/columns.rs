//! The order of the tokens in the output layer, which lets the best be found by groups.

use crate::subwords::Token;

/// With groups of this size, a usual vocabulary has under 256, which CUDA's top-k sorts in shared memory.
const LARGEST_GROUP: usize = 128;
const LEAST_GROUPS: usize = 64;

/// A group has either tokens that go on with a word or tokens that do not, so a row whose word must end bars whole
/// groups. Its members lie `groups` columns apart, so that neighbouring threads read together.
pub struct Columns {
    pub groups: usize,
    pub group_size: usize,
    /// So many of the first groups have the tokens that do not go on with a word.
    pub ending_groups: usize,
    tokens: Vec<Option<Token>>,
    by_token: Vec<u32>,
}

impl Columns {
    /// `joins` says of each token whether it goes on with a word.
    pub fn new(joins: &[bool]) -> Self {
        let group_size = (joins.len() / LEAST_GROUPS).clamp(1, LARGEST_GROUP);
        let joining = joins.iter().filter(|&&joins| joins).count();
        let ending_groups = (joins.len() - joining).div_ceil(group_size);
        // Tensor cores want a multiple of eight columns, and pooling without cuDNN a dilation above one.
        let groups = (ending_groups + joining.div_ceil(group_size)).next_multiple_of(8);
        let (mut tokens, mut by_token) = (vec![None; groups * group_size], Vec::new());
        let mut next = [0, ending_groups * group_size];
        for (token, &joins) in (0..).zip(joins) {
            let place = &mut next[usize::from(joins)];
            let column = *place % group_size * groups + *place / group_size;
            tokens[column] = Some(token);
            by_token.push(column as u32);
            *place += 1;
        }
        Self { groups, group_size, ending_groups, tokens, by_token }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn token(&self, column: usize) -> Option<Token> {
        *self.tokens.get(column)?
    }

    pub fn of(&self, token: Token) -> usize {
        self.by_token[token as usize] as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_token_has_a_column_in_a_group_of_its_kind() {
        for vocabulary in [3, 200, 32_128, 58_101] {
            let joins = Vec::from_iter((0..vocabulary).map(|token| token % 7 < 3));
            let columns = Columns::new(&joins);
            for (token, joins) in (0..).zip(joins) {
                assert_eq!(columns.token(columns.of(token)), Some(token));
                assert_eq!(columns.of(token) % columns.groups >= columns.ending_groups, joins);
            }
        }
    }
}
