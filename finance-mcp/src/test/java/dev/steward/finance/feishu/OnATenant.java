package dev.steward.finance.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import dev.steward.finance.Household;
import dev.steward.policy.outcome.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

abstract class OnATenant {
    @AutoClose
    Household home;

    @AutoClose
    Tenant tenant;

    @BeforeEach
    final void openTenant(@TempDir Path folder) {
        home = new Household(folder);
        tenant = new Tenant(home);
    }

    final Outcome lunch() {
        return home.call("log_expense", "'name':'lunch','amount':45");
    }

    final List<String> warnings() {
        return home.query("")
                .path("warnings")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }
}
