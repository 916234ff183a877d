package dev.steward.connectors.model;

import dev.langchain4j.data.audio.Audio;
import dev.langchain4j.model.audio.AudioTranscriptionRequest;
import dev.langchain4j.model.openai.OpenAiAudioTranscriptionModel;
import java.time.Duration;
import java.util.function.Consumer;

/** An OpenAI-compatible transcription endpoint. */
public final class Speech {
    private Speech() {}

    /** @throws ModelException if it gives no text */
    public static String transcribe(Endpoint model, Media recording, Duration patience, Consumer<String> witness) {
        var client = OpenAiAudioTranscriptionModel.builder()
                .httpClientProvider(new Line(patience, form -> witness.accept(recording.toString())))
                .baseUrl(model.url().toString())
                .apiKey(model.key())
                .modelName(model.name())
                .maxRetries(0)
                .build();
        // The service goes by the file's extension, which the client derives from the standard name of its type.
        String type =
                recording.type().replace("/x-", "/").replace("/m4a", "/mp4").replace("/mp3", "/mpeg");
        Audio audio =
                Audio.builder().base64Data(recording.base64()).mimeType(type).build();
        return Line.guarded(() -> client.transcribe(
                        AudioTranscriptionRequest.builder().audio(audio).build())
                .text()
                .strip());
    }
}
