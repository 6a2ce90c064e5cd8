package org.termweave.omegat;

import java.util.ArrayList;
import java.util.List;
import org.termweave.TermReport;
import org.termweave.Translation;

/** A segment's translation with OmegaT's tags, and what the translator should check in it. */
final class Suggestion {
    final String text;
    final List<String> warnings = new ArrayList<>();

    Suggestion(Segment segment, Translation translation, List<String> glossaryWarnings) {
        text = segment.restore(translation.text());
        translation.warnings().forEach(warning -> warnings.add(segment.restore(warning)));
        for (TermReport term : translation.terms()) {
            if (term.status() == TermReport.Status.UNMET) {
                warnings.add("`" + term.target() + "` could not be placed for `" + term.source() + "`");
            }
        }
        warnings.addAll(glossaryWarnings);
    }
}
