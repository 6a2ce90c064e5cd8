//! `profile.json`: what a model's profile has otherwise than the neutral one.

use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{PIECE_FEATURES, Profile};
use crate::error::{ensure, error};
use crate::model::{Folder, Manifest};
use crate::{Error, Quality, Result, storage};

pub const PROFILE: &str = "profile.json";
const FORMAT_VERSION: u64 = 1;

/// For the folders that have no profile of their own. Each names a checkpoint, or a family that was trained alike.
const BUILT_IN: [&[u8]; 4] = [
    include_bytes!("../../../assets/profiles/t5-small.json"),
    include_bytes!("../../../assets/profiles/t5-base.json"),
    include_bytes!("../../../assets/profiles/t5.json"),
    include_bytes!("../../../assets/profiles/firefox.json"),
];

/// No threshold, margin or count is larger.
const LARGEST: f64 = 1024.0;
const MOST_TERMS: usize = 64;
const WIDEST_BEAM: usize = 64;
const WIDEST_BEAM_FACTOR: usize = 8;

#[derive(Serialize, Deserialize)]
struct Stored {
    format_version: u64,
    /// The hash in the manifest of the model that it is for.
    checkpoint: String,
    #[serde(flatten)]
    parts: Map<String, Value>,
}

impl Profile {
    /// The folder's own profile, or else the built-in one for its checkpoint or its family, or else the neutral one.
    pub fn of(folder: &Folder) -> Result<Self> {
        let (path, checkpoint) = (folder.path.join(PROFILE), &folder.manifest.checkpoint);
        let json = match std::fs::read(&path) {
            Ok(json) => json,
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Self::built_in(&folder.manifest)),
            Err(cause) => return Err(Error::io("read", &path, cause)),
        };
        let (own, profile) = parse(&json).map_err(|error| error.at(path.display()))?;
        ensure!(
            own == *checkpoint,
            InvalidData,
            "{} is for another checkpoint; remove it, or fit one with `termweave fit-profile`",
            path.display()
        );
        Ok(profile)
    }

    fn built_in(Manifest { checkpoint, family, .. }: &Manifest) -> Self {
        Self::all_built_in()
            .find(|(own, _)| own == checkpoint || own == family)
            .map(|(_, own)| own)
            .unwrap_or_default()
    }

    /// Each with the hash of its checkpoint.
    pub fn all_built_in() -> impl Iterator<Item = (String, Self)> {
        BUILT_IN.into_iter().map(|json| parse(json).expect("the built-in profiles are valid"))
    }

    pub fn save(&self, path: &Path, checkpoint: &str) -> Result<()> {
        self.validate()?;
        let parts = differences(self.to_parts(), &Self::default().to_parts());
        let stored = Stored { format_version: FORMAT_VERSION, checkpoint: checkpoint.to_owned(), parts };
        let json = serde_json::to_string_pretty(&stored).expect("a profile is plain data");
        storage::write_atomically(path, |file| writeln!(file, "{json}"))
    }

    /// By way of text, so that each number keeps its shortest form. One that is not finite becomes null.
    fn to_parts(&self) -> Map<String, Value> {
        serde_json::to_string(self).and_then(|json| serde_json::from_str(&json)).expect("it is plain data")
    }

    fn validate(&self) -> Result<()> {
        for (part, fields) in self.to_parts() {
            for (name, value) in fields.as_object().into_iter().flatten() {
                let is_sane = match name.as_str() {
                    "bias" | "weights" | "perceptron" => is_finite(value),
                    _ => is_in_range(value),
                };
                ensure!(is_sane, InvalidData, "`{part}.{name}` is out of range");
            }
        }
        let letters = &self.search.mask_letters;
        let has_masks = !letters.is_empty() && letters.bytes().all(|byte| byte.is_ascii_uppercase());
        for (name, is_sane) in [
            ("search.mask_letters", has_masks),
            ("search.narrow_at", self.search.narrow_at.iter().all(|name| name.parse::<Quality>().is_ok())),
            ("search.beam_for_length", self.search.beam_for_length <= WIDEST_BEAM),
            ("search.most_terms", self.search.most_terms <= MOST_TERMS),
            ("guided.near_beam_factor", self.guided.near_beam_factor <= WIDEST_BEAM_FACTOR),
            ("memory.perceptron", self.memory.perceptron.len() == PIECE_FEATURES + 3),
        ] {
            ensure!(is_sane, InvalidData, "`{name}` is out of range");
        }
        Ok(())
    }
}

/// The hash of its checkpoint, and the profile.
fn parse(json: &[u8]) -> Result<(String, Profile)> {
    #[derive(Deserialize)]
    struct Versioned {
        format_version: u64,
    }
    let corrupt = |cause| error!(InvalidData, "the profile is not valid: {cause}");
    let Versioned { format_version } = serde_json::from_slice(json).map_err(corrupt)?;
    ensure!(
        format_version <= FORMAT_VERSION,
        NewerFormat,
        "the profile has format version {format_version}, newer than the {FORMAT_VERSION} that this release \
         reads; upgrade termweave"
    );
    let Stored { checkpoint, parts, .. } = serde_json::from_slice(json).map_err(corrupt)?;
    let profile: Profile = serde_json::from_value(parts.into()).map_err(corrupt)?;
    profile.validate().map(|()| (checkpoint, profile))
}

fn is_finite(value: &Value) -> bool {
    value.as_array().map_or(value.is_number(), |values| values.iter().all(is_finite))
}

/// A count is at least 1, and no other number is negative.
fn is_in_range(value: &Value) -> bool {
    let least = if value.is_u64() { 1.0 } else { 0.0 };
    value.as_f64().map_or(!value.is_null(), |number| (least..=LARGEST).contains(&number))
}

fn differences(own: Map<String, Value>, neutral: &Map<String, Value>) -> Map<String, Value> {
    let different = own.into_iter().filter_map(|(name, value)| match (value, neutral.get(&name)) {
        (value, Some(other)) if value == *other => None,
        (Value::Object(own), Some(Value::Object(other))) => Some((name, differences(own, other).into())),
        (value, _) => Some((name, value)),
    });
    different.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind::{InvalidData, NewerFormat};

    const STORED: &str = "tests/data/stored/1";

    /// A folder with this profile, as far as `Profile::of` looks.
    fn profile_of(checkpoint: &str, json: Option<&str>) -> Result<Profile> {
        let (mut folder, home) =
            (Folder::open(&Path::new(STORED).join("marian"))?, tempfile::tempdir().unwrap());
        (folder.path, folder.manifest.checkpoint) = (home.path().to_owned(), checkpoint.to_owned());
        json.into_iter().for_each(|json| std::fs::write(home.path().join(PROFILE), json).unwrap());
        Profile::of(&folder)
    }

    #[test]
    fn a_folder_has_its_own_profile_or_its_checkpoints_or_the_neutral_one() {
        for (checkpoint, built_in) in Profile::all_built_in() {
            assert_ne!(built_in, Profile::default());
            assert_eq!(profile_of(&checkpoint, None).unwrap(), built_in);
            let own = format!(r#"{{"format_version": 1, "checkpoint": "{checkpoint}"}}"#);
            assert_eq!(profile_of(&checkpoint, Some(&own)).unwrap(), Profile::default());
        }
        let neutral = profile_of("unknown", None).unwrap();
        assert!(neutral.confidence.is_none() && neutral.workarounds == Default::default());
    }

    #[test]
    fn a_stored_profile_opens_and_is_saved_as_it_was() {
        let json = std::fs::read_to_string(Path::new(STORED).join(PROFILE)).unwrap();
        let profile = profile_of("pumps", Some(&json)).unwrap();
        let confidence = profile.confidence.as_ref().unwrap();
        assert_eq!(
            (confidence.bias, confidence.weights[12], profile.search.pruning_margin),
            (-1.5, 0.25, 2.0)
        );
        assert_eq!(profile.workarounds.interface_strings_in(["en-GB", "de"]), [["Close"], ["Schließen"]]);

        let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        profile.save(&file, "pumps").unwrap();
        assert_eq!(parse(&std::fs::read(file).unwrap()).unwrap().1, profile);
    }

    #[test]
    fn a_bad_profile_is_refused_with_its_cause() {
        let with = |parts: &str| format!(r#"{{"format_version": 1, "checkpoint": "a", {parts}}}"#);
        for (json, kind, cause) in [
            (r#"{"format_version": 2, "search": 7}"#.to_owned(), NewerFormat, "upgrade termweave"),
            (r#"{"format_version": 1, "checkpoint": "b"}"#.to_owned(), InvalidData, "another checkpoint"),
            (with(r#""search": {"horizont": 1}"#), InvalidData, "horizont"),
            (with(r#""search": {"horizon": -1}"#), InvalidData, "search.horizon"),
            (with(r#""search": {"beam_after_draft": 0}"#), InvalidData, "search.beam_after_draft"),
            (with(r#""search": {"narrow_at": ["quick"]}"#), InvalidData, "search.narrow_at"),
            (with(r#""search": {"mask_letters": ""}"#), InvalidData, "search.mask_letters"),
            (with(r#""confidence": {"bias": 1e99}"#), InvalidData, "confidence.bias"),
            (with(r#""memory": {"perceptron": []}"#), InvalidData, "memory.perceptron"),
        ] {
            let error = profile_of("a", Some(&json)).unwrap_err();
            assert!(error.kind() == kind && error.to_string().contains(cause), "{json}: {error}");
        }
    }
}
