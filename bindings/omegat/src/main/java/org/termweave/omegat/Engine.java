package org.termweave.omegat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.omegat.core.Core;
import org.omegat.util.Language;
import org.omegat.util.Log;
import org.termweave.Model;
import org.termweave.Request;
import org.termweave.Termweave;

/** Holds the model and the glossary, and translates one segment at a time. Nothing native loads before the first. */
final class Engine {
    private final ProjectGlossary glossary = new ProjectGlossary();
    private Model model;
    /** The chosen folder, or the languages for which the model was taken from the cache. */
    private List<String> loadedFor;
    private LinkageError unloadable;
    private boolean closed;
    private volatile String lastText;

    /** Empty if the segment was abandoned while it waited for its turn. */
    synchronized Optional<Suggestion> translate(Language from, Language to, Segment segment, BooleanSupplier abandoned)
            throws IOException {
        if (closed || abandoned.getAsBoolean()) {
            return Optional.empty();
        }
        load(from.getLanguage(), to.getLanguage());
        lastText = segment.text;
        updateGlossary();
        Request request = segment.request(from.getLanguage(), to.getLanguage())
                .glossary(glossary.compiled(from.getLanguage(), to.getLanguage()))
                .build();
        return Optional.of(new Suggestion(segment, model.translate(request), glossary.warnings(segment.text)));
    }

    /** Whether someone else looks up the text that was translated last. It never waits. */
    boolean isSecondLookup(String text) {
        return text.equals(lastText) && !Thread.holdsLock(this);
    }

    /** Takes over OmegaT's glossary entries, and says whether they have changed. */
    synchronized boolean updateGlossary() {
        return glossary.update(Core.getGlossaryManager().getGlossaryEntries(lastText));
    }

    /** Waits for the translation under way, since the process must not exit during one. */
    synchronized void close() {
        closed = true;
    }

    private void load(String from, String to) throws IOException {
        String chosen = ModelFolders.chosen();
        List<String> wanted = chosen.isEmpty() ? List.of(from, to) : List.of(chosen);
        if (wanted.equals(loadedFor)) {
            return;
        }
        loadLibrary();
        Model loaded = chosen.isEmpty() ? ModelFolders.loadCached(from, to) : ModelFolders.load(chosen);
        if (model != null) {
            model.close();
        }
        model = loaded;
        loadedFor = wanted;
    }

    /** Only the first attempt's error names the cause, so it is kept. */
    private void loadLibrary() throws IOException {
        if (unloadable == null) {
            try {
                Termweave.setLogListener((level, message) -> Log.log("termweave: " + message));
                return;
            } catch (LinkageError error) {
                unloadable = error;
            }
        }
        throw new IOException("the native library cannot be loaded: " + unloadable.getMessage(), unloadable);
    }
}
