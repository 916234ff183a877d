package dev.steward.runtime.model;

import static dev.steward.runtime.http.Exchange.RUNTIME;

import dev.steward.connectors.model.Endpoint;
import dev.steward.connectors.model.ModelException;
import dev.steward.policy.outcome.Refusal;
import dev.steward.policy.outcome.Text;

/** One question to a model that the owner has called local, with no tools and no history. */
public record LocalModel(Models models, Requests requests) {
    public boolean exists() {
        return models.language().stream().anyMatch(Endpoint::local);
    }

    public String ask(String instructions, String text) {
        Text trouble = RUNTIME.text("model.none_local");
        for (Endpoint model : models.language().stream().filter(Endpoint::local).toList()) {
            try {
                return requests.ask(model, models.patience(), instructions, text);
            } catch (ModelException e) {
                trouble = Advisor.trouble(model, e.trouble());
            }
        }
        throw new Refusal("model_unavailable", trouble);
    }
}
