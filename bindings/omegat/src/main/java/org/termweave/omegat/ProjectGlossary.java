package org.termweave.omegat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.omegat.gui.glossary.GlossaryEntry;
import org.termweave.Glossary;
import org.termweave.GlossaryOptions;
import org.termweave.Term;

/** OmegaT's glossary entries as a termweave glossary, which is compiled again only when they have changed. */
final class ProjectGlossary {
    private static final int MAX_TERM_BYTES = 1024;
    /** With the no-break space, which {@link String#isBlank} takes for text. */
    private static final Predicate<String> BLANK = Pattern.compile("\\p{IsWhite_Space}*").asMatchPredicate();

    /** Each is a source and a target. termweave makes the targets of one source the candidates of one term. */
    private List<List<String>> pairs = List.of();
    private List<String> unusableSources = List.of();
    private List<String> compiledLanguages;
    private Glossary compiled;

    /** Says whether the entries differ from the last. */
    boolean update(List<GlossaryEntry> entries) {
        Set<String> overridden = entries.stream()
                .filter(entry -> entry.getPriority() && !BLANK.test(entry.getLocText()))
                .map(entry -> folded(entry.getSrcText())).collect(Collectors.toSet());
        List<List<String>> usable = new ArrayList<>();
        List<String> unusable = new ArrayList<>();
        for (GlossaryEntry entry : entries) {
            String source = entry.getSrcText().strip();
            if (!entry.getPriority() && overridden.contains(folded(source))) {
                continue;
            }
            for (String target : entry.getLocTerms(true)) {
                // OmegaT allows an entry that has only a comment.
                if (BLANK.test(source) || BLANK.test(target)) {
                    continue;
                }
                if (fits(source) && fits(target.strip())) {
                    usable.add(List.of(source, target.strip()));
                } else {
                    unusable.add(source);
                }
            }
        }
        unusableSources = unusable;
        if (usable.equals(pairs)) {
            return false;
        }
        pairs = usable;
        compiledLanguages = null;
        return true;
    }

    Glossary compiled(String from, String to) {
        if (!List.of(from, to).equals(compiledLanguages)) {
            List<Term> terms =
                    pairs.stream().map(pair -> Term.of(pair.get(0), pair.get(1))).collect(Collectors.toList());
            Glossary fresh = Glossary.fromTerms(terms, GlossaryOptions.builder(from, to).build());
            if (compiled != null) {
                compiled.close();
            }
            compiled = fresh;
            compiledLanguages = List.of(from, to);
        }
        return compiled;
    }

    /** One for each entry that was left out and whose source is in the text. */
    List<String> warnings(String text) {
        return unusableSources.stream().filter(source -> folded(text).contains(folded(source)))
                .map(source -> "the entry for `" + source
                        + "` is not used, since it is too long or has a control character")
                .collect(Collectors.toList());
    }

    /** termweave would refuse the whole glossary for one term that does not fit. */
    private static boolean fits(String term) {
        return term.getBytes(StandardCharsets.UTF_8).length <= MAX_TERM_BYTES
                && term.chars().noneMatch(Character::isISOControl);
    }

    private static String folded(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
