package org.termweave.omegat;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.omegat.util.StaticUtils;
import org.termweave.Model;
import org.termweave.Options;
import org.termweave.Quality;
import org.termweave.TermweaveException;

/** Finds the model: the folder that the translator has chosen, or else the best one in the cache. */
final class ModelFolders {
    private static final String MENU = "Options > Machine Translate > termweave model";

    private ModelFolders() {}

    static Model load(String chosen) throws IOException {
        if (!isModel(chosen)) {
            throw new FileNotFoundException(chosen + " is not a model folder. Choose another under " + MENU + ".");
        }
        return Model.load(Path.of(chosen));
    }

    /** A translator who has fetched the larger model wants it, and waits for one segment at a time. */
    static Model loadCached(String from, String to) throws IOException {
        TermweaveException missing = null;
        for (Quality quality : new Quality[] {Quality.BEST, Quality.FAST}) {
            try {
                return Model.loadCached(from, to, Options.builder().quality(quality).build());
            } catch (TermweaveException.Io cause) {
                // A damaged model has the same status, and must not give way to a worse one unseen.
                if (!cause.getMessage().contains("is not in the cache")) {
                    throw cause;
                }
                missing = cause;
            }
        }
        throw new IOException(missing.getMessage() + ", or choose a model under " + MENU + ".", missing);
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

    /** A file of its own, because the signature of OmegaT's {@code setPreference} differs between its versions. */
    private static Path setting() {
        return Path.of(StaticUtils.getConfigDir(), "termweave-model.txt");
    }
}
