//! What must hold for any bytes in any format. The fuzzer asks the same.

use termweave::{ErrorKind, FileFormat, FileOptions, Request, Term, check_file};

use crate::archive::packed;
use crate::pseudo::{translate_with, with_signs};

/// For Word, the bytes are those of the document's XML.
pub fn exercise(format: FileFormat, bytes: &[u8]) {
    let archive = (format == FileFormat::Docx).then(|| packed(&String::from_utf8_lossy(bytes)));
    let (bytes, options) = (archive.as_deref().unwrap_or(bytes), FileOptions::new(format));
    let request = Request::new("en", "ro", "").term(Term::new("valve", "supapă"));
    let Ok(same) = translate_with(bytes, &request, &options, |_, _| None) else {
        return drop(check_file(None, bytes, &request, &options));
    };
    assert_eq!(same.bytes, bytes);
    match translate_with(bytes, &request, &options, with_signs) {
        Ok(translated) => {
            let options = options.translated(translated.bytes);
            let _ = check_file(None, bytes, &request, &options);
            let _ = translate_with(bytes, &request, &options, with_signs);
        }
        Err(cause) => assert_ne!(cause.kind(), ErrorKind::Internal, "{cause}"),
    }
}
