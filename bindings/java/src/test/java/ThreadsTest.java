import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.termweave.*;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ThreadsTest {
    private static final String THREE_SENTENCES = "It is red. It is blue. It is green.";

    @Test
    void eightThreadsAgreeWithOne() throws Exception {
        Callable<List<String>> translateAll = () -> Stream.of("Open the valve.", "The valve is red.", "No valve.")
                .map(text -> Fixtures.model().translate(Fixtures.german(text).term("valve", "Hahn").build()))
                .map(result -> result.text() + result.score())
                .collect(Collectors.toList());
        List<String> alone = translateAll.call();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        for (Future<List<String>> shared : threads.invokeAll(Collections.nCopies(8, translateAll))) {
            assertEquals(alone, shared.get());
        }
        threads.shutdown();
    }

    @Test
    void anotherThreadCancelsBeforeTheNextSentenceEnds() {
        List<Integer> done = new CopyOnWriteArrayList<>();
        try (Cancellation cancellation = new Cancellation()) {
            Request request = Fixtures.german(THREE_SENTENCES).cancellation(cancellation).progress((count, total) -> {
                done.add(count);
                CompletableFuture.runAsync(cancellation::cancel).join();
            }).build();
            assertThrows(TermweaveException.Cancelled.class, () -> Fixtures.model().translate(request));
        }
        assertEquals(List.of(1), done);
    }

    @Test
    void closeWaitsForACallThatIsUnderWay() throws Exception {
        Model model = Fixtures.newModel();
        Thread closer = new Thread(model::close);
        List<Thread.State> whileTranslating = new CopyOnWriteArrayList<>();
        Translation result = model.translate(Fixtures.german(THREE_SENTENCES).progress((done, total) -> {
            if (done == 1) {
                closer.start();
            }
            while (closer.isAlive() && closer.getState() != Thread.State.WAITING) {
                Thread.yield();
            }
            whileTranslating.add(closer.getState());
        }).build());
        closer.join();
        assertEquals(Collections.nCopies(3, Thread.State.WAITING), whileTranslating);
        assertTrue(result.text().contains("grün"), result.text());
        assertThrows(IllegalStateException.class, model::device);
    }

    @Test
    void aListenerOnTheLibrarysThreadMayCloseTheModel() {
        Model model = Model.load(Fixtures.path("model"), Options.builder().threads(2).batchSize(2).build());
        Thread caller = Thread.currentThread();
        CompletableFuture<Void> closedElsewhere = new CompletableFuture<>();
        ProgressListener listener = (done, total) -> {
            if (Thread.currentThread() != caller) {
                model.close();
                closedElsewhere.complete(null);
            }
            closedElsewhere.join();
        };
        // One request's listener runs on one thread at a time, and equal sentences share one thread's search.
        List<Outcome> outcomes = model.translateBatch(Stream.of("Yes.", "No.", "Thank you.", "Good night.")
                .map(text -> Fixtures.german(text).progress(listener).build())
                .collect(Collectors.toList()));
        assertTrue(closedElsewhere.isDone());
        outcomes.forEach(outcome -> assertFalse(outcome.get().text().isEmpty()));
        assertThrows(IllegalStateException.class, model::device);
    }

    @Test
    void whatAListenerThrowsGoesToTheThreadsHandler() {
        List<String> thrown = new CopyOnWriteArrayList<>();
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> thrown.add(failure.getMessage()));
        Fixtures.model().translate(Fixtures.german("It is red. It is blue.").progress((done, total) -> {
            throw new IllegalStateException(done + " of " + total);
        }).build());
        assertEquals(List.of("1 of 2", "2 of 2"), thrown);
    }
}
