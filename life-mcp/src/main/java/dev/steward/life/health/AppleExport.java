package dev.steward.life.health;

import static dev.steward.life.health.Metric.HEALTH;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads the {@code export.zip} of Apple's Health app, or the XML file in it, as a stream. */
final class AppleExport {
    private static final String QUANTITY = "HKQuantityTypeIdentifier";
    private static final Map<String, Metric> QUANTITIES = Map.of(
            QUANTITY + "BodyMass", Metric.WEIGHT,
            QUANTITY + "StepCount", Metric.STEPS,
            QUANTITY + "DistanceWalkingRunning", Metric.DISTANCE,
            QUANTITY + "ActiveEnergyBurned", Metric.ACTIVE_ENERGY,
            QUANTITY + "DietaryEnergyConsumed", Metric.FOOD,
            QUANTITY + "HeartRate", Metric.HEART_RATE,
            QUANTITY + "RestingHeartRate", Metric.RESTING_HEART_RATE,
            QUANTITY + "HeartRateVariabilitySDNN", Metric.HEART_RATE_VARIABILITY,
            QUANTITY + "VO2Max", Metric.VO2_MAX);
    private static final Duration LONGEST_SAMPLE = Duration.ofDays(2);
    private static final int MOST_TYPES = 1000;
    private static final int MOST_DEPTH = 32;

    private final Tally tally = new Tally();
    private final Map<String, Long> records = new TreeMap<>();
    private final Map<String, Long> workouts = new TreeMap<>();
    private final Map<String, String> sources = new HashMap<>();

    private AppleExport() {}

    static Figures read(Path file) {
        var export = new AppleExport();
        try (InputStream start = Files.newInputStream(file)) {
            if (start.read() == 'P') {
                export.readZip(file);
            } else {
                export.parse(Files.newInputStream(file));
            }
        } catch (IOException
                | XMLStreamException
                | DateTimeException
                | IllegalArgumentException
                | IndexOutOfBoundsException e) {
            // The cause may quote a record.
            throw HEALTH.refusal("unreadable_file");
        }
        return new Figures(export.tally.days(), true, null, new Figures.Counts(export.records, export.workouts));
    }

    /** The file's name is in the phone's language. The others are clinical documents, routes and electrocardiograms. */
    private void readZip(Path file) throws IOException, XMLStreamException {
        try (var zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            ZipEntry entry = zip.stream()
                    .filter(each -> each.getName().endsWith(".xml")
                            && !each.getName().endsWith("cda.xml")
                            && !each.getName().startsWith("__MACOSX"))
                    .max(comparingLong(ZipEntry::getSize))
                    .orElseThrow(IOException::new);
            parse(zip.getInputStream(entry));
        }
    }

    private void parse(InputStream input) throws IOException, XMLStreamException {
        try (input) {
            var factory = new InputFactoryImpl();
            factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
            XMLStreamReader xml = factory.createXMLStreamReader(input);
            for (int depth = 0; xml.hasNext(); ) {
                int event = xml.next();
                depth += event == XMLStreamConstants.START_ELEMENT
                        ? 1
                        : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
                if (xml.isStartElement()
                        && (depth > MOST_DEPTH
                                || (depth == 1 && !xml.getLocalName().equals("HealthData")))) {
                    throw new IOException();
                }
                // A record inside a correlation is also listed on its own.
                if (xml.isStartElement() && depth == 2) {
                    element(xml);
                }
            }
        }
    }

    private void element(XMLStreamReader xml) {
        if (xml.getLocalName().equals("Workout")) {
            count(workouts, attribute(xml, "workoutActivityType"));
            // Its duration leaves the pauses out.
            Optional<Long> seconds = Metric.EXERCISE
                    .factor(attribute(xml, "durationUnit"))
                    .map(factor -> Math.round(60
                            * factor
                            * Double.parseDouble(attribute(xml, "duration").replace(',', '.'))));
            during(
                    xml,
                    (start, end) -> tally.cover(
                            Metric.EXERCISE,
                            start,
                            seconds.filter(active -> active >= 0 && active < start.until(end, ChronoUnit.SECONDS))
                                    .map(start::plusSeconds)
                                    .orElse(end)));
        } else if (xml.getLocalName().equals("Record")) {
            String type = attribute(xml, "type");
            count(records, type);
            Metric metric = QUANTITIES.get(type);
            if (metric != null) {
                quantity(xml, metric);
            } else if (attribute(xml, "value").startsWith("HKCategoryValueSleepAnalysisAsleep")) {
                during(xml, (start, end) -> tally.cover(Metric.SLEEP, start, end));
            }
        }
    }

    private void quantity(XMLStreamReader xml, Metric metric) {
        String unit = attribute(xml, "unit");
        // Here Cal is the kilocalorie, and cal the small one.
        double factor = metric.factor(unit).orElseThrow(() -> HEALTH.refusal("unreadable_file.unit", metric.label()))
                / (unit.equals("cal") ? 1000 : 1);
        String text = attribute(xml, "value");
        double value = text.isEmpty() ? Double.NaN : Double.parseDouble(text.replace(',', '.')) * factor;
        String source =
                sources.size() < MOST_TYPES ? sources.computeIfAbsent(attribute(xml, "sourceName"), name -> name) : "";
        if (metric.isPossible(value)) {
            during(xml, (start, end) -> tally.add(metric, source, start, end, value));
        }
    }

    private static void count(Map<String, Long> counts, String type) {
        if (counts.merge(type, 1L, Long::sum) == 1 && counts.size() > MOST_TYPES) {
            throw new IllegalArgumentException();
        }
    }

    /** By the clock at the start, so that a night across a clock change has its true length. */
    private static void during(XMLStreamReader xml, BiConsumer<LocalDateTime, LocalDateTime> sample) {
        OffsetDateTime start = time(attribute(xml, "startDate"));
        OffsetDateTime end = time(attribute(xml, "endDate")).withOffsetSameInstant(start.getOffset());
        if (start.getYear() >= 1990 && start.getYear() < 2100 && end.isBefore(start.plus(LONGEST_SAMPLE))) {
            sample.accept(start.toLocalDateTime(), end.toLocalDateTime());
        }
    }

    /** 2027-01-06 08:00:00 +0800. A formatter would take most of an import's time. */
    private static OffsetDateTime time(String text) {
        IntUnaryOperator pair = at -> Integer.parseInt(text, at, at + 2, 10);
        return OffsetDateTime.of(
                Integer.parseInt(text, 0, 4, 10),
                pair.applyAsInt(5),
                pair.applyAsInt(8),
                pair.applyAsInt(11),
                pair.applyAsInt(14),
                pair.applyAsInt(17),
                0,
                ZoneOffset.of(text.substring(20)));
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }
}
