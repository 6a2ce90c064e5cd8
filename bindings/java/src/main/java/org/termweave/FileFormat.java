package org.termweave;

import java.nio.file.Path;

/** The format of a localization file. */
public enum FileFormat {
    // In the order of the header's numbers.
    /** gettext's PO and POT. */
    PO,
    /** XLIFF 1.2 and 2.x. */
    XLIFF,
    /** Android's string resources. */
    ANDROID,
    /** Message bundles in JSON: nested ones, i18next's, and those of browser extensions. */
    JSON,
    /** Flutter's ARB. */
    ARB,
    /** Java's properties. */
    PROPERTIES,
    /** CommonMark with GitHub's extensions. */
    MARKDOWN,
    /** An HTML page. */
    HTML,
    /** Plain text, in which each line is a unit. */
    TEXT,
    /** Apple's <code>.strings</code>. */
    STRINGS,
    /** Apple's <code>.stringsdict</code>, which has plurals. */
    STRINGSDICT,
    /** Xcode's string catalog, which has all languages in one file. */
    XCSTRINGS,
    /** .NET's resources. */
    RESX,
    /** Qt Linguist's <code>.ts</code>. */
    QT,
    /** A locale of Ruby on Rails, in YAML. */
    RAILS,
    /** Project Fluent's <code>.ftl</code>. */
    FLUENT,
    /** SubRip's subtitles. */
    SRT,
    /** WebVTT's subtitles. */
    VTT,
    /** A Word document. */
    DOCX,
    /** A translation memory in TMX, which is checked and not translated. */
    TMX;

    /** The format that a file's extension stands for. It throws {@link TermweaveException.Unsupported} if none. */
    public static FileFormat of(Path file) {
        return values()[(int) Native.tw_file_format_of(Utf8.encode(file))];
    }
}
