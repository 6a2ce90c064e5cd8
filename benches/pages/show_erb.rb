# Prints, as JSON, each template that is named with its code as ERB reads it, or null if its Ruby does not parse.
require "erb"
require "json"
require "ripper"

class Showing < ERB::Compiler
  attr_reader :shown

  def initialize
    super("-")
    @shown = +""
    self.put_cmd = "_out.concat"
  end

  def add_put_cmd(out, content)
    @shown << content.dup.force_encoding("UTF-8")
    super
  end

  # As in Rails, an expression may open a block.
  def add_insert_cmd(out, content)
    out.push(content.match?(/(\bdo|\{)\s*(\|[^|]*\|)?\s*\z/) ? "_out = #{content}" : "_out = (#{content})")
  end

  def compile_content(tag, out)
    @shown << "⟦#{';' if tag == '<%'}#{[content].pack('m0').delete('=')}⟧"
    super
  end
end

pages = ARGV.map do |path|
  compiler = Showing.new
  ruby, = compiler.compile(File.read(path, encoding: "UTF-8"))
  compiler.shown if Ripper.sexp("def page\n#{ruby}\nend")
end
puts JSON.generate(pages)
