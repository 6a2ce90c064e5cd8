//! The conjugation of verbs from a table of endings.

use super::Changes;
use crate::features;
use crate::language::dictionary::Known;
use crate::language::features::Features;
use crate::language::grammar::PartOfSpeech;
use crate::language::morphology::{Paradigm, Shape, Target};

/// The order of the endings in a row.
const CELLS: [Features; 15] = [
    features![Present Third Singular],
    features![Present Third Plural],
    features![Present First Singular],
    features![Present Second Singular],
    features![Present First Plural],
    features![Present Subjunctive Singular],
    features![Present Subjunctive Plural],
    features![Participle Masculine Singular],
    features![Gerund],
    features![Past Third Singular],
    features![Past Third Plural],
    features![Imperfect Third Singular],
    features![Future Third Singular],
    features![Future Third Plural],
    features![Conditional Third Singular],
];

pub struct Conjugations {
    /// The end of an infinitive, and what stands in its place in each of the cells. The first row that fits applies.
    /// A `*` marks an ending that takes the strong stem.
    pub rows: &'static [(&'static str, &'static str)],
    /// From the infinitive to that stem, for the verbs in which it differs.
    pub strong_stems: Changes,
    /// The same for the participle.
    pub participles: Changes,
    /// The endings of a participle in `-o` for the feminine, the plural and the feminine plural.
    pub agreeing: [&'static str; 3],
    /// How the stem of a verb in `-a` keeps its sound before `e` and `i`, and how that of any other does before `a` and `o`.
    pub before_e: Changes,
    pub before_o: Changes,
}

impl Conjugations {
    pub fn paradigm(&self, target: Target) -> Option<Paradigm> {
        let (verb, rest) =
            Some(target.split_first()).filter(|(verb, _)| verb.chars().all(char::is_lowercase))?;
        let (stem, endings) =
            self.rows.iter().find_map(|(end, endings)| Some((verb.strip_suffix(end)?, endings)))?;
        let given = |name| target.given_verb(name, &[]);
        let of_present = given("present").map(|own| own.value.trim_end_matches(['a', 'e']).to_owned());
        let strong = of_present.filter(|_| endings.starts_with('*')).or(self.strong_stems.all(verb).next());
        let mut paradigm = Paradigm::new(PartOfSpeech::Verb, Shape::Plain);
        paradigm.push(features![Infinitive], Known::sure(verb.to_owned()));
        for (features, ending) in CELLS.into_iter().zip(endings.split(' ')) {
            let (own_stem, ending) = ending
                .strip_prefix('*')
                .map_or((stem, ending), |own| (strong.as_deref().unwrap_or(stem), own));
            let regular = Known::guessed(self.joined(own_stem, &verb[stem.len()..], ending));
            if features == features![Participle Masculine Singular] {
                let listed = self.participles.all(verb).next().map(Known::guessed);
                self.push_participle(&mut paradigm, given("participle").or(listed).unwrap_or(regular));
            } else {
                let given = given("present").filter(|_| features == CELLS[0]);
                paradigm.push(features, given.unwrap_or(regular));
            }
        }
        Some(paradigm.followed_by(rest))
    }

    fn joined(&self, stem: &str, of_infinitive: &str, ending: &str) -> String {
        let (is_front, is_back) = (['e', 'é', 'i'], ['a', 'o']);
        let stem = match of_infinitive.starts_with('a') {
            true if ending.starts_with(is_front) => self.before_e.apply(stem),
            false if of_infinitive.starts_with(is_front) && ending.starts_with(is_back) => {
                self.before_o.apply(stem)
            }
            _ => stem.to_owned(),
        };
        // One `i` serves both, as in `copi`.
        format!("{stem}{}", ending.strip_prefix('i').filter(|_| stem.ends_with('i')).unwrap_or(ending))
    }

    fn push_participle(&self, paradigm: &mut Paradigm, participle: Known<String>) {
        let stem = participle.map(|own| own.trim_end_matches('o').to_owned());
        let others = [
            features![Participle Feminine Singular],
            features![Participle Masculine Plural],
            features![Participle Feminine Plural],
        ];
        paradigm.push(features![Participle Masculine Singular], participle);
        paradigm.push_endings(&stem, &Vec::from_iter(others.into_iter().zip(self.agreeing)));
    }
}
