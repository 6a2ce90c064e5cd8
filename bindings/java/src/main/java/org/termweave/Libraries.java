package org.termweave;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Properties;

/** Unpacks the jar's native libraries to a cache folder named after their contents, and loads them. */
final class Libraries {
    private static final String SYSTEM = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    private static final boolean IS_WINDOWS = SYSTEM.startsWith("windows");
    private static final boolean IS_MAC = SYSTEM.startsWith("mac");
    private static final String PLATFORM = (IS_WINDOWS ? "windows" : IS_MAC ? "macos" : SYSTEM)
            + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");

    private Libraries() {}

    static void load() {
        try {
            Properties index = new Properties();
            try (InputStream in = open("index.properties")) {
                index.load(in);
            }
            Path folder = cache().resolve("java").resolve(index.getProperty("build")).toAbsolutePath();
            Files.createDirectories(folder);
            for (String name : index.getProperty("files").split(" ")) {
                unpack(index, name, folder.resolve(name));
            }
            if (IS_WINDOWS) {
                // Windows does not look for what a library needs in that library's folder.
                tryLoad(folder.resolve("termweave.dll"));
            }
            String glue = System.mapLibraryName("termweave_jni");
            Path file = folder.resolve(glue);
            // A JNI library serves one class loader, so each further one gets a copy.
            for (int copy = 2; !tryLoad(file); copy++) {
                file = folder.resolve(copy + "-" + glue);
                unpack(index, glue, file);
            }
        } catch (IOException cause) {
            throw (Error) new UnsatisfiedLinkError("cannot unpack termweave (" + cause
                    + "); set the system property termweave.home to a writable folder").initCause(cause);
        }
    }

    /** False if another class loader has the library. */
    private static boolean tryLoad(Path library) {
        try {
            System.load(library.toString());
            return true;
        } catch (UnsatisfiedLinkError error) {
            if (String.valueOf(error.getMessage()).contains("in another classloader")) {
                return false;
            }
            throw error;
        }
    }

    private static InputStream open(String name) {
        InputStream in = Libraries.class.getResourceAsStream("native/" + PLATFORM + "/" + name);
        if (in == null) {
            throw new UnsatisfiedLinkError("this termweave jar has no " + name + " for " + PLATFORM);
        }
        return in;
    }

    /** A file appears whole, so any number of JVMs may do this at once. */
    private static void unpack(Properties index, String name, Path file) throws IOException {
        long size = Long.parseLong(index.getProperty("size." + name));
        if (file.toFile().length() == size) {
            return;
        }
        Path partial = Files.createTempFile(file.getParent(), name, ".partial");
        try (InputStream in = open(name)) {
            Files.copy(in, partial, StandardCopyOption.REPLACE_EXISTING);
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException cause) {
            // Windows cannot replace the file once a faster JVM has loaded it.
            if (file.toFile().length() != size) {
                throw cause;
            }
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    private static Path cache() {
        String chosen = System.getProperty("termweave.home", System.getenv("TERMWEAVE_HOME"));
        if (chosen != null && !chosen.isEmpty()) {
            return Path.of(chosen);
        }
        String caches = IS_MAC ? null : System.getenv(IS_WINDOWS ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
        return caches != null && !caches.isEmpty()
                ? Path.of(caches, "termweave")
                : Path.of(System.getProperty("user.home"), IS_MAC ? "Library/Caches" : ".cache", "termweave");
    }
}
