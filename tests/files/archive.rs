//! The smallest Word file around a document's XML.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub const DOCUMENT: &str = "word/document.xml";
pub const IMAGE: &str = "word/media/image1.png";

pub fn document(paragraphs: &str) -> String {
    format!("<?xml version=\"1.0\"?>\n<w:document xmlns:w=\"w\"><w:body>{paragraphs}\n</w:body></w:document>")
}

pub fn with_image(document: &str, image: &str) -> Vec<u8> {
    let kind = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";
    let types = format!("<Types><Override PartName=\"/{DOCUMENT}\" ContentType=\"{kind}\"/></Types>");
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [("[Content_Types].xml", &*types), (DOCUMENT, document), (IMAGE, image)] {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn packed(document: &str) -> Vec<u8> {
    with_image(document, "a pump")
}

pub fn unpacked(bytes: &[u8], name: &str) -> String {
    let mut text = String::new();
    ZipArchive::new(Cursor::new(bytes)).unwrap().by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}
