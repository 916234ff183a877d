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
- name: Meituan
  headings: [订单标题, 收/支, 支付方式, 实付金额]
  holder: wallet
  currency: CNY
- name: Sparkasse
  headings: [Auftragskonto, Buchungstag, Valutadatum, Info]
  columns: {status: Info}
- name: RBC
  headings: [Account Type, Transaction Date, CAD$, USD$]
  columns: {amount: CAD$}
  currency: CAD
  date_order: month_first
- name: Wise
  headings: [Direction, Source amount (after fees), Target amount (after fees)]
  columns:
    amount: Source amount (after fees)
    fee: Source fee amount
    currency: Source currency
    original_amount: Target amount (after fees)
    original_currency: Target currency
    party: Target name
    payer: Source name
- name: Steward
  headings: [kind, scope, to_account, original_rate, offsets]
  holder: steward
