package org.termweave.omegat;

import java.awt.Window;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import javax.swing.JMenuItem;
import javax.swing.Timer;
import org.omegat.core.Core;
import org.omegat.core.CoreEvents;
import org.omegat.core.data.IProject;
import org.omegat.core.data.ProtectedPart;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.core.events.IApplicationEventListener;
import org.omegat.core.machinetranslators.BaseTranslate;
import org.omegat.gui.glossary.GlossaryEntry;
import org.omegat.util.Language;
import org.omegat.util.Log;
import org.termweave.TermweaveException;

/** termweave as one of OmegaT's machine translation engines. It avoids what has changed since OmegaT 3.6. */
public final class TermweavePlugin extends BaseTranslate {
    /** Lets a translation that has just ended reach the pane before the pane is emptied for the next. */
    private static final int REFRESH_DELAY_MS = 200;
    private static final Engine ENGINE = new Engine();

    private final MessageBar messages = new MessageBar();
    private final Timer refresh = new Timer(REFRESH_DELAY_MS, event ->
            Optional.ofNullable(Core.getEditor().getCurrentEntry())
                    .ifPresent(Core.getMachineTranslatePane()::onEntryActivated));
    /** The text that OmegaT asked for last. */
    private volatile String asked;

    /** OmegaT calls this at its start. */
    public static void loadPlugins() {
        Core.registerMachineTranslationClass(TermweavePlugin.class);
    }

    /** OmegaT calls this before it exits. */
    public static void unloadPlugins() {
        ENGINE.close();
    }

    /** OmegaT calls this while it builds its window, so some of its panes do not exist yet. */
    public TermweavePlugin() {
        refresh.setRepeats(false);
        JMenuItem settings = new JMenuItem("termweave model...");
        settings.addActionListener(event -> showConfigurationUI(Core.getMainWindow().getApplicationFrame()));
        Core.getMainWindow().getMainMenu().getMachineTranslationMenu().add(settings);
        CoreEvents.registerApplicationEventListener(new IApplicationEventListener() {
            @Override
            public void onApplicationStartup() {
                messages.install();
                Core.getGlossaryManager().addGlossaryProvider((from, to, text) -> onGlossaryLookup(text));
            }

            @Override
            public void onApplicationShutdown() {}
        });
    }

    @Override
    public String getName() {
        return "termweave";
    }

    @Override
    protected String getPreferenceName() {
        return "allow_termweave";
    }

    /** From OmegaT 4 on, this gives the engine a button in the preferences. */
    public boolean isConfigurable() {
        return true;
    }

    /** Asks for the model folder. */
    public void showConfigurationUI(Window parent) {
        if (ModelDialog.show(parent)) {
            refresh.restart();
        }
    }

    /**
     * With automatic fetching off, a refresh asks for nothing but this. So the text that the translator has fetched is
     * translated again. To force the pane to load would also send it to each online engine, unasked.
     */
    @Override
    public String getCachedTranslation(Language from, Language to, String text) {
        return enabled && text.equals(asked) ? translate(from, to, text) : null;
    }

    /** OmegaT calls this on a thread of its own for each segment, and inserts what it returns, so a failure is null. */
    @Override
    protected String translate(Language from, Language to, String text) {
        asked = text;
        IProject project = Core.getProject();
        Optional<SourceTextEntry> entry = activeEntry(text);
        List<String> protectedParts = entry.stream().flatMap(active -> Arrays.stream(active.getProtectedParts()))
                .map(ProtectedPart::getTextInSourceSegment).collect(Collectors.toList());
        try {
            Optional<Suggestion> suggestion = ENGINE.translate(from, to, new Segment(text, protectedParts),
                    () -> entry.isPresent() && activeEntry(text).isEmpty());
            suggestion.ifPresent(found -> messages.show(project, text, found.warnings));
            return suggestion.map(found -> found.text).orElse(null);
        } catch (IOException | TermweaveException failure) {
            messages.show(project, text, List.of(failure.getMessage()));
            return null;
        }
    }

    /**
     * OmegaT has no event for a changed glossary, but it then looks the active segment up again in each provider.
     * So the plug-in is a provider without entries.
     */
    private List<GlossaryEntry> onGlossaryLookup(String text) {
        if (enabled && ENGINE.isSecondLookup(text)) {
            CompletableFuture.runAsync(() -> {
                if (ENGINE.updateGlossary()) {
                    refresh.restart();
                }
            }).exceptionally(failure -> {
                Log.log(failure);
                return null;
            });
        }
        return List.of();
    }

    private static Optional<SourceTextEntry> activeEntry(String text) {
        return Optional.ofNullable(Core.getEditor().getCurrentEntry()).filter(entry -> entry.getSrcText().equals(text));
    }
}
