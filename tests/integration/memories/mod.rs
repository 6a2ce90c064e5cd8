mod command;
mod exact;
mod files;
mod fuzzy;

use std::sync::Arc;

use termweave::{Memory, MemoryOptions, Request};

use crate::support::request;

/// Wording that the model would never choose.
const HOUSE_STYLE: [(&str, &str); 3] = [
    ("Click the button to save the current layer.", "Betätige den Knopf, um die aktive Ebene zu sichern."),
    ("Could not open the file %s for reading.", "Öffnen der Datei %s zum Lesen misslang."),
    ("The image has no layers.", "Dem Bild fehlen Ebenen."),
];

fn memory_to(language: &str, pairs: &[(&str, &str)]) -> Arc<Memory> {
    let memory = Memory::new(&MemoryOptions::new("en", language).name("plant")).unwrap();
    pairs.iter().for_each(|(source, target)| memory.add(source, target, "7").unwrap());
    Arc::new(memory)
}

fn with(pairs: &[(&str, &str)], text: &str) -> Request {
    request(text, &[]).memory(memory_to("de", pairs))
}
