package dev.steward.connectors.mail;

import jakarta.mail.Folder;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.Store;
import jakarta.mail.UIDFolder;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeUtility;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.eclipse.angus.mail.imap.IMAPFolder;
import org.eclipse.angus.mail.imap.IMAPStore;
import org.jspecify.annotations.Nullable;

/** Watches an inbox for attachments, on a thread of its own. It only reads: no message is marked, moved or sent. */
public final class Mailbox implements AutoCloseable {
    /** A connection that died in silence is noticed after this long, and whatever came meanwhile is then fetched. */
    private static final Duration SILENCE = Duration.ofMinutes(5);

    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
    private static final Duration POLL = Duration.ofMinutes(1);
    private static final int DEEPEST = 8;

    public record Account(URI url, String user, String password) {
        @Override
        public String toString() {
            return url.toString();
        }
    }

    /** The last message that was looked at. Its number means nothing once the folder's validity changes. */
    public record Position(long validity, long uid) {}

    public interface Reader {
        Optional<Position> position();

        /** @param sender in lower case, as the message claims it */
        boolean wants(String sender, String file);

        /** After a broken connection, it may be given the same file again. */
        void take(String sender, String file, byte[] content);

        void reached(Position position);
    }

    private final Account account;
    private final int mostBytes;
    private final Reader reader;
    private final Thread watcher = new Thread(this::watch, "mailbox");
    private volatile boolean closed;
    private volatile int failures;
    private volatile @Nullable Store connection;

    public Mailbox(Account account, int mostBytes, Reader reader) {
        this.account = account;
        this.mostBytes = mostBytes;
        this.reader = reader;
    }

    /** A password travels in the clear only on this machine. */
    public static URI address(String text) {
        URI url = URI.create(text);
        boolean local = Set.of("localhost", "127.0.0.1").contains(String.valueOf(url.getHost()));
        if (url.getHost() == null || !("imaps".equals(url.getScheme()) || (local && "imap".equals(url.getScheme())))) {
            throw new IllegalArgumentException();
        }
        return url;
    }

    public void start() {
        watcher.setDaemon(true);
        watcher.start();
    }

    /** One failure is a dropped connection. Several in a row need the owner. */
    public boolean isFailing() {
        return failures > 2;
    }

    private void watch() {
        while (!closed) {
            try {
                session();
            } catch (MessagingException | IOException | RuntimeException e) {
                int count = failures + 1;
                failures = count;
                LockSupport.parkNanos(Math.min(
                        LONGEST_PAUSE.toNanos(),
                        Duration.ofMillis(250L << Math.min(count, 12)).toNanos()));
            }
        }
    }

    private void session() throws MessagingException, IOException {
        String protocol = account.url().getScheme();
        var properties = new Properties();
        Map.of(
                        "connectiontimeout",
                        "15000",
                        "timeout",
                        String.valueOf(SILENCE.toMillis()),
                        "partialfetch",
                        "false",
                        "ssl.checkserveridentity",
                        "true")
                .forEach((name, value) -> properties.put("mail." + protocol + "." + name, value));
        ProxySelector.getDefault().select(URI.create("https://" + account.url().getHost())).stream()
                .flatMap(proxy ->
                        proxy.address() instanceof InetSocketAddress address ? Stream.of(address) : Stream.empty())
                .forEach(proxy -> properties.putAll(Map.of(
                        "mail." + protocol + ".proxy.host",
                        proxy.getHostString(),
                        "mail." + protocol + ".proxy.port",
                        String.valueOf(proxy.getPort()))));
        try (var store = (IMAPStore) Session.getInstance(properties).getStore(protocol)) {
            connection = store;
            store.connect(account.url().getHost(), account.url().getPort(), account.user(), account.password());
            if (store.hasCapability("ID")) {
                // NetEase refuses a client that has not introduced itself.
                store.id(Map.of("name", "Steward"));
            }
            var inbox = (IMAPFolder) store.getFolder("INBOX");
            inbox.open(Folder.READ_ONLY);
            while (!closed) {
                int known = inbox.getMessageCount();
                fetchNew(inbox);
                failures = 0;
                if (!store.hasCapability("IDLE")) {
                    LockSupport.parkNanos(POLL.toNanos());
                } else if (inbox.getMessageCount() == known) {
                    inbox.idle(true);
                }
            }
        }
    }

    private void fetchNew(IMAPFolder inbox) throws MessagingException, IOException {
        long validity = inbox.getUIDValidity();
        long last = reader.position()
                .filter(position -> position.validity() == validity)
                .map(Position::uid)
                .orElse(0L);
        for (Message message : inbox.getMessagesByUID(last + 1, UIDFolder.MAXUID)) {
            long uid = inbox.getUID(message);
            if (uid > last) {
                try {
                    if (message.getFrom() != null
                            && message.getFrom().length == 1
                            && message.getFrom()[0] instanceof InternetAddress from) {
                        read(message, String.valueOf(from.getAddress()).toLowerCase(Locale.ROOT), 0);
                    }
                } catch (MessagingException | IOException e) {
                    // A malformed message must not hold up those after it for ever.
                    if (!inbox.isOpen()) {
                        throw e;
                    }
                }
                reader.reached(new Position(validity, uid));
            }
        }
    }

    private void read(Part part, String sender, int depth) throws MessagingException, IOException {
        if (part.isMimeType("multipart/*") && depth < DEEPEST && part.getContent() instanceof Multipart parts) {
            for (int i = 0; i < parts.getCount(); i++) {
                read(parts.getBodyPart(i), sender, depth + 1);
            }
        } else if (part.getFileName() != null && part.getSize() < 2 * mostBytes) {
            String name = MimeUtility.decodeText(part.getFileName());
            byte[] content = reader.wants(sender, name) ? part.getInputStream().readNBytes(mostBytes + 1) : new byte[0];
            if (content.length > 0 && content.length <= mostBytes) {
                reader.take(sender, name, content);
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(watcher);
        Store open = connection;
        try {
            if (open != null) {
                open.close();
            }
        } catch (MessagingException e) {
            // It is going away in any case.
        }
    }
}
