package dev.steward.finance.bulk;

import java.util.UUID;

/**
 * A statement's row that has been dealt with, and the entry that stands for it. It outlasts that entry, so that what the
 * owner has removed does not come back with the next import.
 *
 * @param row derives from what the row says, and from how many rows before it in its file say the same
 * @param source the account whose statement it was
 */
public record Link(UUID row, UUID entry, UUID source, Channel channel) {

    /** Whether the same payment may be on another account's statement too. */
    public enum Channel {
        /** A wallet's row that its own balance paid. */
        WALLET_BALANCE,
        /** A wallet's row that a card paid. */
        WALLET_BY_CARD,
        /** A bank's row that names a wallet. */
        BANK_VIA_WALLET,
        BANK
    }
}
