package dev.steward.connectors.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every name resolves by a stub, to a server of this test's own. */
class PublicWebTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final AtomicInteger requests = new AtomicInteger();
    private HttpServer server;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            String path = exchange.getRequestURI().getPath();
            byte[] body = new byte[path.equals("/large") ? 100_000 : 2];
            exchange.getResponseHeaders().add("Location", "/small");
            exchange.sendResponseHeaders(path.equals("/moved") ? 302 : 200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private URI at(String host, String path) {
        return URI.create("http://" + host + ":" + server.getAddress().getPort() + path);
    }

    @Test
    void aNameThatLeadsToAPrivateAddressIsNeverCalled() {
        var web = new PublicWeb(host -> new InetAddress[] {LOOPBACK});

        assertThat(web.fetch(at("client.test", "/small"))).isEmpty();
        assertThat(web.fetch(at("127.0.0.1", "/small"))).isEmpty();
        assertThat(requests).hasValue(0);
    }

    @Test
    void whereItMayCallItFollowsNoRedirectAndReadsLittle() {
        var web = new PublicWeb(host -> new InetAddress[] {LOOPBACK}, LOOPBACK::equals);

        assertThat(web.fetch(at("client.test", "/small"))).isPresent();
        assertThat(web.fetch(at("client.test", "/moved"))).isEmpty();
        assertThat(web.fetch(at("client.test", "/large"))).isEmpty();
        assertThat(requests).hasValue(3);
    }

    /** Only classified: nothing connects. */
    @ParameterizedTest
    @CsvSource({
        "0.0.0.0,false", "10.1.2.3,false", "100.100.1.1,false", "127.8.8.8,false", "169.254.1.1,false",
                "172.31.255.255,false", "192.168.0.1,false",
        "255.255.255.255,false", "::1,false", "::ffff:10.0.0.1,false", "64:ff9b::a00:1,false", "2002:a00:1::,false",
                "fd00::1,false", "fe80::1,false",
        "172.32.0.1,true", "93.184.215.14,true", "2606:2800::1,true"
    })
    void anAddressIsPublicOrNot(String address, boolean expected) throws UnknownHostException {
        assertThat(PublicWeb.isPublic(InetAddress.getByName(address))).isEqualTo(expected);
    }
}
