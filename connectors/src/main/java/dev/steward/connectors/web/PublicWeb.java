package dev.steward.connectors.web;

import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;

/** Fetches from the public internet only. The addresses that were checked are the ones connected to, and no redirect is followed. */
public record PublicWeb(Resolver resolver, Predicate<InetAddress> allowed) {
    private static final int MAX_BYTES = 32 * 1024;
    private static final long DEADLINE_SECONDS = 5;

    /** Of IANA's special-purpose blocks. In IPv6, all but 2000::/3 is closed too. */
    private static final List<String> CLOSED = List.of(
            "0.0.0.0/8",
            "10.0.0.0/8",
            "100.64.0.0/10",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.0.2.0/24",
            "192.88.99.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "198.51.100.0/24",
            "203.0.113.0/24",
            "224.0.0.0/3",
            "::/3",
            "4000::/2",
            "8000::/1",
            "2001::/23",
            "2001:db8::/32",
            "2002::/16",
            "3fff::/20");

    @FunctionalInterface
    public interface Resolver {
        InetAddress[] resolve(String host) throws UnknownHostException;
    }

    public PublicWeb(Resolver resolver) {
        this(resolver, PublicWeb::isPublic);
    }

    public static boolean isPublic(InetAddress address) {
        return CLOSED.stream().noneMatch(block -> AddressBlock.parse(block).contains(address));
    }

    /** Empty for anything but a prompt 200 with a small body. */
    public Optional<byte[]> fetch(URI url) {
        var connections = PoolingHttpClientConnectionManagerBuilder.create()
                .setDnsResolver(new SystemDefaultDnsResolver() {
                    @Override
                    public InetAddress[] resolve(String host) throws UnknownHostException {
                        InetAddress[] addresses = resolver.resolve(host);
                        if (!Arrays.stream(addresses).allMatch(allowed)) {
                            throw new UnknownHostException(host + " is not public");
                        }
                        return addresses;
                    }
                })
                .build();
        var request = new HttpGet(url);
        request.setHeader("Accept", "application/json");
        CompletableFuture.delayedExecutor(DEADLINE_SECONDS, TimeUnit.SECONDS).execute(request::cancel);
        try (CloseableHttpClient http = HttpClients.createMinimal(connections)) {
            return http.execute(request, reply -> {
                byte[] body =
                        reply.getCode() == 200 ? reply.getEntity().getContent().readNBytes(MAX_BYTES + 1) : null;
                return Optional.ofNullable(body).filter(bytes -> bytes.length <= MAX_BYTES);
            });
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
