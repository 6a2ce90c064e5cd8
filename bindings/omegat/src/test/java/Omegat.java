import java.awt.Component;
import java.awt.Container;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import org.omegat.Main;
import org.omegat.core.Core;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.main.ProjectUICommands;

/** Runs the real OmegaT in this process, and works it as a translator would. */
final class Omegat {
    static final Path HOME = Path.of(System.getProperty("user.home"));
    /** OmegaT's log, and those of its lines that the UI thread wrote. */
    static final List<String> LOG = new CopyOnWriteArrayList<>();
    static final List<String> UI_THREAD_LOG = new CopyOnWriteArrayList<>();

    private static final Path EXAMPLE = Path.of("bindings/omegat/example");
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Omegat() {}

    /** Opens a copy of the example with another target language, and with further files by their paths. */
    static Path open(String name, String language, Map<String, String> files) throws IOException {
        Path project = HOME.resolve(name);
        for (String folder : List.of("source", "target", "glossary", "tm", "dictionary", "omegat")) {
            Files.createDirectories(project.resolve(folder));
        }
        for (String file : List.of("omegat.project", "source/manual.html", "glossary/pumps.utf8")) {
            Files.writeString(project.resolve(file),
                    Files.readString(EXAMPLE.resolve(file)).replace("DE-DE", language));
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(project.resolve(file.getKey()), file.getValue());
        }
        if (Core.getMainWindow() == null) {
            start();
        } else {
            run(ProjectUICommands::projectClose);
            await("the project to close", () -> !Core.getProject().isProjectLoaded());
        }
        run(() -> ProjectUICommands.projectOpen(project.toFile()));
        await("the project to open",
                () -> Core.getProject().isProjectLoaded() && Core.getEditor().getCurrentEntry() != null);
        awaitAnswer();
        return project;
    }

    private static void start() {
        Main.main(new String[] {"--disable-project-locking"});
        Logger.getLogger("global").setFilter(line -> {
            if (SwingUtilities.isEventDispatchThread()) {
                UI_THREAD_LOG.add(line.getMessage());
            }
            return LOG.add(line.getMessage());
        });
    }

    /** Goes to the first segment that has these words, and returns its translation, or null. */
    static String translate(String words) {
        SourceTextEntry entry = Core.getProject().getAllEntries().stream()
                .filter(candidate -> candidate.getSrcText().contains(words)).findFirst().orElseThrow();
        if (get(() -> Core.getEditor().getCurrentEntry()) != entry) {
            run(() -> Core.getEditor().gotoEntry(entry.entryNum()));
        }
        return awaitAnswer();
    }

    private static String awaitAnswer() {
        await("a translation or a message", () -> translation() != null || !messages().isEmpty());
        // The warnings come a moment before their translation.
        awaitSearch();
        return translation();
    }

    static void awaitSearch() {
        await("OmegaT's search", () -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getClass().getName().startsWith("org.omegat.gui.exttrans")));
    }

    static String source() {
        return get(() -> Core.getEditor().getCurrentEntry().getSrcText());
    }

    /** What OmegaT would insert, or null. */
    static String translation() {
        return get(() -> Core.getMachineTranslatePane().getDisplayedTranslation());
    }

    /** The text of the plug-in's bar. */
    static String messages() {
        return get(() -> {
            JScrollPane pane = (JScrollPane) Core.getMachineTranslatePane().getParent().getParent();
            return pane.getColumnHeader() == null ? "" : ((JTextArea) pane.getColumnHeader().getView()).getText();
        });
    }

    /** Inserts the translation, and returns the segment's target text. */
    static String insertTranslation() {
        run(() -> menuItem("Replace with Machine Translation").doClick());
        return get(() -> Core.getEditor().getCurrentTranslation());
    }

    static JMenuItem menuItem(String text) {
        return descendants(Core.getMainWindow().getApplicationFrame().getJMenuBar(), JMenuItem.class)
                .filter(item -> item.getText().equals(text)).findFirst().orElseThrow();
    }

    static <T> Stream<T> descendants(Component root, Class<T> type) {
        Component[] children =
                root instanceof JMenu ? ((JMenu) root).getMenuComponents() : ((Container) root).getComponents();
        return Stream.concat(Stream.of(root).filter(type::isInstance).map(type::cast),
                Stream.of(children).flatMap(child -> descendants(child, type)));
    }

    static void await(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!get(condition::getAsBoolean)) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError(
                        "waited in vain for " + what + "; the pane has " + translation() + "; " + messages());
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    static void run(Runnable action) {
        CompletableFuture.runAsync(action, SwingUtilities::invokeLater).join();
    }

    static <T> T get(Supplier<T> value) {
        return SwingUtilities.isEventDispatchThread()
                ? value.get() : CompletableFuture.supplyAsync(value, SwingUtilities::invokeLater).join();
    }
}
