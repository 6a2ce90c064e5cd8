/**
 * Neural translation that puts your terms in the right place.
 *
 * <pre>{@code
 * try (Model model = Model.load(Path.of("t5-small"))) {
 *     Request request = Request.builder("en", "de", "Open the valve.").term("valve", "Ventil").build();
 *     System.out.println(model.translate(request).text());
 * }
 * }</pre>
 *
 * <p>Spans index Java strings. Failures throw a {@link org.termweave.TermweaveException}, null arguments a
 * {@code NullPointerException}, and use after {@code close} an {@code IllegalStateException}. Builders and
 * editors are for one thread at a time; threads may share all else. Later releases may add enum constants.
 */
package org.termweave;
