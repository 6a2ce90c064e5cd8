//! How many characters a unit's translation may have.

use crate::formats::xml_tree::Element;

/// A group hands its attributes down to what it holds.
#[derive(Clone, Copy, Default)]
pub struct Limit {
    width: Option<usize>,
    /// By default XLIFF 1.2 counts pixels.
    counts_characters: bool,
}

impl Limit {
    pub fn within(self, element: &Element) -> Self {
        let profile = element.child("profiles").and_then(|profiles| profiles.attribute("generalProfile"));
        let unit = element.attribute("size-unit").or(profile);
        // In XLIFF 2 that of a group is for the sum of its units.
        let restriction = element.attribute("slr:sizeRestriction").filter(|_| element.name() == "unit");
        let width = element.attribute("maxwidth").or(restriction.and_then(|range| range.rsplit(',').next()));
        Self {
            width: width.map_or(self.width, |width| width.trim().parse().ok().filter(|&width| width > 0)),
            counts_characters: unit
                .map_or(self.counts_characters, |unit| ["char", "xliff:codepoints"].contains(&unit)),
        }
    }

    pub fn characters(self) -> Option<usize> {
        self.width.filter(|_| self.counts_characters)
    }
}
