/**
 * A Feishu Bitable that runs on the loopback interface and misbehaves on request. Start with {@link
 * dev.steward.testkit.feishu.FeishuSimulator}.
 *
 * <p>It follows Feishu's published behaviour and has not been compared with the live service. What Feishu leaves open
 * is a switch in {@link dev.steward.testkit.feishu.Modes}.
 */
@NullMarked
package dev.steward.testkit.feishu;

import org.jspecify.annotations.NullMarked;
