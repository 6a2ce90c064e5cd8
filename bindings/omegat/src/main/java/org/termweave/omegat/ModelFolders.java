package org.termweave.omegat;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.omegat.util.Language;
import org.omegat.util.StaticUtils;

/** Finds the model: the folder that the translator has chosen, or else the command's default in the cache. */
final class ModelFolders {
    private static final String MENU = "Options > Machine Translate > termweave model";

    private ModelFolders() {}

    static Path find(Language from, Language to) throws IOException {
        String chosen = chosen();
        if (!chosen.isEmpty()) {
            if (!isModel(chosen)) {
                throw new FileNotFoundException(chosen + " is not a model folder. Choose another under " + MENU + ".");
            }
            return Path.of(chosen);
        }
        String name = defaultName(primary(from), primary(to));
        Path cached = cache().resolve(name.replace("/", "--"));
        if (!isModel(cached.toString())) {
            throw new FileNotFoundException("no model from " + from.getLanguage() + " to " + to.getLanguage()
                    + " is in " + cache() + ". Fetch one with `termweave setup --model " + name
                    + "`, or choose one under " + MENU + ".");
        }
        return cached;
    }

    private static boolean isModel(String folder) {
        try {
            return Files.isRegularFile(Path.of(folder, "termweave.json"));
        } catch (InvalidPathException unusable) {
            return false;
        }
    }

    /** Empty if the cache is to be used. */
    static String chosen() throws IOException {
        try {
            return Files.exists(setting()) ? Files.readString(setting()).strip() : "";
        } catch (IOException cause) {
            throw new IOException("cannot read " + setting() + " (" + cause + ")", cause);
        }
    }

    static void choose(String folder) throws IOException {
        Files.writeString(setting(), folder + System.lineSeparator());
    }

    /** Where the command keeps its models. */
    static Path cache() {
        String home = System.getProperty("termweave.home", System.getenv("TERMWEAVE_HOME"));
        if (home != null && !home.isEmpty()) {
            return Path.of(home, "models");
        }
        String system = System.getProperty("os.name");
        if (system.startsWith("Mac")) {
            return Path.of(System.getProperty("user.home"), "Library/Caches/termweave/models");
        }
        String caches = System.getenv(system.startsWith("Windows") ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
        return caches == null || caches.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".cache/termweave/models")
                : Path.of(caches, "termweave/models");
    }

    /** A file of its own, because the signature of OmegaT's {@code setPreference} differs between its versions. */
    private static Path setting() {
        return Path.of(StaticUtils.getConfigDir(), "termweave-model.txt");
    }

    private static String defaultName(String from, String to) {
        return from.equals("en") && Set.of("de", "fr", "ro").contains(to)
                ? "google-t5/t5-small" : "Helsinki-NLP/opus-mt-" + from + "-" + to;
    }

    private static String primary(Language language) {
        return language.getLanguageCode().toLowerCase(Locale.ROOT);
    }
}
