package dev.steward.runtime.phone;

import static dev.steward.runtime.http.Exchange.RUNTIME;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.steward.contract.DeviceKey;
import dev.steward.policy.json.Json;
import dev.steward.runtime.http.Exchange;
import dev.steward.runtime.http.Route;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** Serves the files of the {@code phone} module: the page, whatever it names, and whatever those name in turn. */
public final class WebApp {
    private static final String PAGE = "/index.html";
    private static final String WORKER = "/worker.js";
    private static final Pattern REFERENCE =
            Pattern.compile("\"(\\.{0,2}/[\\w./-]+\\.(?:js|css|png|svg|webmanifest))\"");
    private static final Pattern IMPORT_MAP = Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "png", "image/png",
            "svg", "image/svg+xml",
            "webmanifest", "application/manifest+json");

    private record Release(String version, List<String> files) {}

    /** Read at the first request, so that a server with no phone pays nothing. */
    private static final class Loaded {
        static final Map<String, Buffer> FILES = load();
        static final Map<String, Buffer> ZIPPED =
                FILES.entrySet().stream().collect(toMap(Map.Entry::getKey, file -> zipped(file.getValue())));
        static final String POLICY = policy(requireNonNull(FILES.get(PAGE)).toString(UTF_8));
    }

    public List<Route> routes() {
        return Stream.of("/", "/pair", WORKER, "/app/*", "/lib/*")
                .map(path -> Route.get(path, Route.Access.STATIC, WebApp::serve))
                .toList();
    }

    private static void serve(Exchange exchange) {
        String path =
                exchange.url().substring(exchange.site().toString().length()).replaceFirst("^/(pair)?$", PAGE);
        boolean zipped = exchange.header("Accept-Encoding").orElse("").contains("gzip");
        Buffer content = (zipped ? Loaded.ZIPPED : Loaded.FILES).get(path);
        if (content == null) {
            throw RUNTIME.refusal("not_found");
        }
        HttpServerResponse response = exchange.response()
                .putHeader("Content-Type", TYPES.get(path.replaceFirst(".*\\.", "")))
                .putHeader("Content-Security-Policy", Loaded.POLICY)
                .putHeader("Referrer-Policy", "same-origin")
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Cache-Control", "no-cache")
                .putHeader("Vary", "Accept-Encoding");
        (zipped ? response.putHeader("Content-Encoding", "gzip") : response).end(content);
    }

    /** The worker is told the files and their digest, so any change makes it a new worker, which fetches them all anew. */
    private static Map<String, Buffer> load() {
        var libraries = new Properties();
        Map<String, Buffer> files = new TreeMap<>();
        try {
            libraries.load(open("phone-libraries.properties"));
            follow(PAGE, libraries, files);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String version = DeviceKey.hash(
                files.values().stream().map(file -> file.toString(ISO_8859_1)).collect(joining()));
        List<String> paths = files.keySet().stream()
                .filter(path -> !path.equals(WORKER))
                .map(path -> path.replace(PAGE, "/"))
                .toList();
        Buffer release = Buffer.buffer("const RELEASE = " + Json.write(new Release(version, paths)) + ";\n");
        files.put(WORKER, release.appendBuffer(files.get(WORKER)));
        return files;
    }

    private static void follow(String path, Properties libraries, Map<String, Buffer> files) throws IOException {
        if (files.containsKey(path)) {
            return;
        }
        try (InputStream input = open(libraries.getProperty(path, "phone" + path))) {
            Buffer content = Buffer.buffer(input.readAllBytes());
            files.put(path, content);
            // A comment may name a module of types, which no browser needs.
            String code = content.toString(UTF_8).replaceAll("(?s)/\\*\\*.*?\\*/", "");
            for (Matcher reference = REFERENCE.matcher(code); reference.find(); ) {
                follow(URI.create(path).resolve(reference.group(1)).getPath(), libraries, files);
            }
        }
    }

    private static InputStream open(String resource) {
        return requireNonNull(WebApp.class.getResourceAsStream("/" + resource), resource);
    }

    /** The import map is the only inline script. */
    private static String policy(String page) {
        String hash = DeviceKey.hash(
                IMPORT_MAP.matcher(page).results().findFirst().orElseThrow().group(1));
        return "default-src 'none'; script-src 'self' 'sha256-%s='; style-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
                .formatted(hash.replace('-', '+').replace('_', '/'));
    }

    private static Buffer zipped(Buffer plain) {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new GZIPOutputStream(bytes)) {
            zip.write(plain.getBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Buffer.buffer(bytes.toByteArray());
    }
}
