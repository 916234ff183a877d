package dev.steward.life.people;

import dev.steward.kit.domain.Assistant;
import dev.steward.kit.domain.Domain;
import dev.steward.kit.domain.PhraseReader;
import dev.steward.kit.domain.Platform;
import dev.steward.kit.language.Lexicon;
import dev.steward.life.vault.PageStore;
import dev.steward.life.vault.Vault;
import dev.steward.policy.caller.Context;
import dev.steward.policy.tool.Store;
import dev.steward.policy.tool.Tier;
import dev.steward.policy.tool.Tool;
import java.util.List;
import java.util.Set;

/** The people domain. It has no way to send anyone anything. */
public record People(Contacts contacts) implements Domain {
    static final String READ = "people.read";
    static final String WRITE = "people.write";

    public record Provider() implements Domain.Provider {
        @Override
        public Domain open(Platform platform, Assistant assistant) {
            return Vault.of(platform.settings())
                    .<Domain>map(vault -> new People(new Contacts(
                            new Circle(vault, new Lexicon("people")),
                            new PageStore("people", vault, platform.settings()))))
                    .orElse(NONE);
        }
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.named("people.log_contact", Contacts.LogContact.class)
                        .described("Records that the user was in touch with someone. It sends nothing.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, contacts::logContact),
                Tool.named("people.describe", Contacts.Describe.class)
                        .described("Sets someone's birthday, or how often to be in touch.")
                        .scopes(WRITE)
                        .writes(Tier.WRITE, contacts::describe),
                Tool.named("people.list", Contacts.Who.class)
                        .described("People with their last contact, those who are due first.")
                        .scopes(READ)
                        .reads(contacts::list));
    }

    @Override
    public List<Store<?>> stores() {
        return List.of(contacts.store());
    }

    @Override
    public PhraseReader reader() {
        return new PeopleReader(contacts.circle());
    }

    @Override
    public List<Headline> headlines(Context context) {
        return context.caller().holdsAny(Set.of(READ))
                ? contacts.circle().nudge(context.today()).stream()
                        .map(nudge -> new Headline(nudge, true))
                        .toList()
                : List.of();
    }
}
