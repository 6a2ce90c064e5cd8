import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.termweave.*;

@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LifetimeTest {
    @Test
    void useAfterCloseThrows() {
        Glossary glossary = Glossary.fromTerms(List.of(Term.of("a", "b")), GlossaryOptions.builder("en", "de").build());
        Cancellation cancellation = new Cancellation();
        Request request = Fixtures.german("Hello.").glossary(glossary).build();
        glossary.close();
        glossary.close();
        cancellation.close();
        assertThrows(IllegalStateException.class, glossary::warnings);
        assertThrows(IllegalStateException.class, cancellation::cancel);
        assertThrows(IllegalStateException.class, () -> Fixtures.model().translate(request));
    }

    @Test
    void twentyRoundsOfCreateTranslateClose() {
        List<LogListener.Level> log = new CopyOnWriteArrayList<>();
        Termweave.setLogListener((level, message) -> log.add(level));
        Request request = Fixtures.german("Yes.").term("Yes", "Jawohl").build();
        for (int round = 0; round < 20; round++) {
            try (Model model = Fixtures.newModel()) {
                assertTrue(model.translate(request).text().contains("Jawohl"));
            }
        }
        Termweave.setLogListener(null);
        assertTrue(log.size() >= 20);
        assertFalse(log.contains(LogListener.Level.ERROR));
    }

    /** An open ETM shows among the process's mapped files. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void theCleanerFreesWhatWasNotClosed(@TempDir Path folder) throws Exception {
        Path maps = Path.of("/proc/self/maps");
        Etm etm = Etm.open(Files.copy(Fixtures.path("etm"), folder.resolve("forgotten.etm")));
        assertTrue(Files.readString(maps).contains("forgotten.etm"));
        Reference.reachabilityFence(etm);
        etm = null;
        while (Files.readString(maps).contains("forgotten.etm")) {
            System.gc();
            Thread.sleep(10);
        }
    }

    @Test
    void aListenerIsReleasedAfterItsCall() {
        AtomicInteger calls = new AtomicInteger();
        ProgressListener listener = (done, total) -> calls.incrementAndGet();
        Fixtures.model().translate(Fixtures.german("Yes.").progress(listener).build());
        WeakReference<ProgressListener> reference = new WeakReference<>(listener);
        listener = null;
        for (int attempt = 0; attempt < 20 && reference.get() != null; attempt++) {
            System.gc();
        }
        assertEquals(1, calls.get());
        assertNull(reference.get());
    }

    @Test
    void aSecondClassLoaderLoadsTheJarToo() throws Exception {
        String version = Termweave.version();
        URL[] jar = {Termweave.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader plugIn = new URLClassLoader(jar, null)) {
            Class<?> other = plugIn.loadClass(Termweave.class.getName());
            assertNotSame(Termweave.class, other);
            assertEquals(version, other.getMethod("version").invoke(null));
        }
    }

    @Test
    void theJvmMayExitInTheMiddleOfATranslation() throws Exception {
        Process jvm = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dtermweave.home=" + System.getProperty("termweave.home"), "-Dtest.model=" + Fixtures.path("model"),
                "-cp", System.getProperty("java.class.path"), ExitEarly.class.getName())
                .redirectErrorStream(true).start();
        assertEquals("", new String(jvm.getInputStream().readAllBytes()));
        assertEquals(ExitEarly.STATUS, jvm.waitFor());
    }

    /** What a desktop app does when its window is closed. */
    static final class ExitEarly {
        static final int STATUS = 42;

        public static void main(String[] arguments) throws InterruptedException {
            CountDownLatch underWay = new CountDownLatch(3);
            Request request = Fixtures.german("It is red. ".repeat(10_000))
                    .progress((done, total) -> underWay.countDown()).build();
            for (int thread = 0; thread < 3; thread++) {
                new Thread(() -> Fixtures.model().translate(request)).start();
            }
            underWay.await();
            System.exit(STATUS);
        }
    }
}
