# The owner's own, in the same form, go in statements/*.yaml in the home folder.
- name: Alipay
  headings: [交易对方, 收/支, 交易状态]
  holder: wallet
  currency: CNY
- name: WeChat Pay
  headings: [交易对方, 收/支, 当前状态, 支付方式]
  holder: wallet
  currency: CNY
- name: JD
  headings: [商户名称, 交易说明, 收/支, 收/付款方式]
  holder: wallet
  currency: CNY
- name: Steward
  headings: [kind, scope, to_account, original_rate, offsets]
  holder: steward
