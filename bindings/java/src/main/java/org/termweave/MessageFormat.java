package org.termweave;

/** What the program does with a message. */
public enum MessageFormat {
    // In the order of the header's numbers.
    /** Not known. Placeholders without a number or a name keep their order. The default. */
    NONE,
    /** printf or {@code java.util.Formatter}. Placeholders may change places, and are then numbered. */
    PRINTF,
    /** {@code java.text.MessageFormat}, in which an apostrophe is written twice. */
    JAVA,
    /** ICU's {@code MessageFormat}: an apostrophe that would quote a brace is written as a typographic one. */
    ICU,
    /** printf without numbered arguments, as in Python, Lua and Django's JavaScript. */
    PYTHON,
    /**
     * The format strings of .NET, Rust, C++ and Python's <code>str.format</code>: <code>{0:N2}</code>, and
     * <code>{{</code> for a brace.
     */
    BRACES,
    /** Qt's and KDE's <code>%1</code> and <code>%n</code>. */
    QT,
    /** Ruby's and Rails' <code>%{name}</code>. */
    RUBY,
    /** i18next's <code>{{name}}</code>, <code>$t(key)</code> and <code>&lt;0&gt;</code>. */
    I18NEXT,
    /**
     * vue-i18n's <code>{name}</code>, <code>{'&#64;'}</code> and <code>&#64;:key</code>, with plurals between bars.
     */
    VUE,
    /** Laravel's <code>:name</code>, with plurals between bars. */
    LARAVEL,
    /** Symfony's <code>%name%</code>, with plurals between bars. */
    SYMFONY,
    /** MediaWiki's <code>$1</code>, <code>PLURAL</code>, <code>GENDER</code> and wikitext. */
    MEDIAWIKI,
    /** Markdown inside a string. */
    MARKDOWN,
    /** reStructuredText inside a string, as in Sphinx's catalogues. */
    RST,
    /** None of these, whatever the file suggests. Placeholders without a number or a name keep their order. */
    PLAIN,
}
