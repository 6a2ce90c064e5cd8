# The shop’s texts.
---
en:
  cart:
    # The title of the first screen.
    title: &title Your cart # Short
    heading: *title
    summary: "%{name} has ordered “%{item}”."
    help_html: 'See the <a href="/faq">shop''s answers</a>.'
    terms: |
      Read the terms.
      Then pay.
    note: >-
      Goods come by post,
      and on any day.
    pages:
      zero: No pages
      one: "%{count} page"
      other: "%{count} pages"
  date:
    day_names: [~, Monday, "Tuesday"]
    order:
    - :year
    - :month
    formats:
      long: "%B %d at %H:%M"
  steps:
    - Choose
    - name: Pay
      required: yes
