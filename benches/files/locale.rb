# Prints what Ruby's I18n makes of a locale: each key with its setting, or with the variables of its text.
require "i18n"
require "json"

def shape(value)
  case value
  when Hash
    # A translation has its own plural forms, so the general one stands for all.
    is_plural = value.key?(:other) && (value.keys - %i[zero one two few many other]).empty?
    is_plural ? shape(value[:other]) : value.transform_values { |own| shape(own) }
  when Array then value.map { |own| shape(own) }
  when String then value.scan(Regexp.union(I18n.config.interpolation_patterns)).flatten.compact.sort
  else value.inspect
  end
end

backend = I18n::Backend::Simple.new
backend.load_translations(ARGV[0])
puts JSON.generate(backend.translations.values.map { |locale| shape(locale) })
