### The shop's texts.

-brand-name = Acme Shop
    .gender = masculine

# $user (String) - Who has ordered.
welcome = Welcome to { -brand-name }, '{ $user-name }'!
pages =
    You have { $count ->
        [0] no pages
        [one] one page
       *[other] { NUMBER($count, useGrouping: "false") } pages
    } left.
pay =
    .label = Pay now
    .accesskey = P
terms =
    Read the <a data-l10n-name="terms">terms</a>.
    { "[" }1] Then pay.
