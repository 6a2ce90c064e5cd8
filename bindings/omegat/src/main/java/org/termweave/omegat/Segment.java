package org.termweave.omegat;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.termweave.Markup;
import org.termweave.Request;

/**
 * An OmegaT segment as XML, and the way back. A segment only looks like XML: its text is not escaped, its tags may
 * cross, and their names mean nothing, so that {@code <h1>} is no heading. Each tag therefore gets a neutral name.
 */
final class Segment {
    private static final Pattern TAG = Pattern.compile("</?[a-zA-Z]+[0-9]+/?>");
    private static final Pattern LINE_BREAK = Pattern.compile("<br[0-9]+/?>");
    private static final Pattern WORD_END = Pattern.compile("[\\s.,;:!?)]");
    private static final Pattern ELEMENT_OR_ENTITY =
            Pattern.compile("<(t[0-9]+) translate=\"no\">[^<]*</\\1>|<[^<>]+>|&(lt|gt|amp);");

    final String text;
    private final List<String> protectedParts;
    private final StringBuilder xml = new StringBuilder();
    /** What OmegaT has for each piece of the XML. */
    private final Map<String, String> originals = new HashMap<>(Map.of("&lt;", "<", "&gt;", ">", "&amp;", "&"));
    /** The XML start tags that are open, innermost first. */
    private final Deque<String> open = new ArrayDeque<>();

    /** The protected parts are what OmegaT wants unchanged: tags, placeholders, and tags with the text between them. */
    Segment(String text, List<String> protectedParts) {
        this.text = text;
        this.protectedParts = protectedParts.stream().filter(part -> !part.isEmpty()).distinct()
                .sorted(Comparator.comparing(String::length).reversed()).collect(Collectors.toList());
        Stream<String> withTags = this.protectedParts.stream().filter(TAG.asPredicate()).map(Pattern::quote);
        Matcher markup = Pattern.compile(Stream.concat(withTags, Stream.of(TAG.pattern()))
                .collect(Collectors.joining("|"))).matcher(text);
        int end = 0;
        for (; markup.find(); end = markup.end()) {
            String piece = toXml(markup.group(), standsAlone(markup.start(), markup.end()));
            originals.put(piece, markup.group());
            xml.append(escape(text.substring(end, markup.start()))).append(piece);
        }
        xml.append(escape(text.substring(end)));
    }

    Request.Builder request(String from, String to) {
        Request.Builder request = hasTags()
                ? Request.builder(from, to, xml.toString()).markup(Markup.XML)
                : Request.builder(from, to, text);
        // Newer OmegaTs protect every run of digits, but the model has to read numbers.
        protectedParts.stream().filter(part -> !TAG.matcher(part).find() && !part.matches("[0-9]+"))
                .forEach(part -> request.keep(literalPattern(part)));
        return request;
    }

    /** Puts OmegaT's tags back into a translation, or into a message that quotes the request. */
    String restore(String translated) {
        return !hasTags() ? translated : ELEMENT_OR_ENTITY.matcher(translated)
                .replaceAll(piece -> Matcher.quoteReplacement(originals.getOrDefault(piece.group(), piece.group())));
    }

    private boolean hasTags() {
        return TAG.matcher(text).find();
    }

    private String toXml(String markup, boolean standsAlone) {
        String name = "t" + originals.size();
        if (!TAG.matcher(markup).matches()) {
            return untranslated(name, TAG.matcher(markup).replaceAll(""));
        }
        if (LINE_BREAK.matcher(markup).matches()) {
            return "<br id=\"" + name + "\"/>";
        }
        // The HTML filter writes an image as a start tag that never ends.
        boolean neverEnds = !markup.startsWith("</") && !text.contains(markup.replace("<", "</"));
        if (markup.endsWith("/>") || neverEnds && (standsAlone || !open.isEmpty())) {
            // In the place of a word it is a variable or an icon, and the sentence needs it as a word.
            return standsAlone ? untranslated(name, "") : "<" + name + "/>";
        }
        if (!markup.startsWith("</")) {
            open.push("<" + name + ">");
            return open.peek();
        }
        if (open.isEmpty()) {
            return "</" + name + ">";
        }
        // termweave takes a tag whose partner is in another segment, but no pairs that cross.
        boolean nests = originals.get(open.peek()).equals(markup.replace("/", ""));
        return nests ? open.pop().replace("<", "</") : "<" + name + "/>";
    }

    private boolean standsAlone(int start, int end) {
        return start > 0 && text.charAt(start - 1) == ' '
                && WORD_END.matcher(text).region(end, text.length()).lookingAt();
    }

    private static String untranslated(String name, String content) {
        return "<" + name + " translate=\"no\">" + (content.isBlank() ? "{0}" : escape(content)) + "</" + name + ">";
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** termweave's patterns lack the quoting of {@link Pattern#quote}. */
    private static String literalPattern(String text) {
        return text.codePoints().mapToObj(point -> "\\x{" + Integer.toHexString(point) + "}")
                .collect(Collectors.joining());
    }
}
