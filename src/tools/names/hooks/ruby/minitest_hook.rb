# Every Ruby process of a command loads this file. It waits for Minitest, and loads no library: Bundler has yet to
# choose their versions.
module Goalcheck
  FOLDER = ENV["GOALCHECK_NAMES"]
  TEST_FILE = %r{(?:[A-Z]:)?[^\s:`']*?(?<![^/\s])(?:test_(?!helper)\w*|\w*_test)\.rb(?=:\d)}
  FRAMEWORK = /minitest|ActiveSupport::TestCase/i

  # Every result passes through the outermost reporter, whichever others the project adds.
  module Listener
    def start
      Goalcheck.start(self)
      super
    end

    def record(result)
      Goalcheck.record(self, result)
      super
    end

    def report
      Goalcheck.finish(self)
      super
    end
  end

  class << self
    def attach
      TracePoint.new(:end) do |trace|
        next unless Module.instance_method(:name).bind(trace.self).call == "Minitest::CompositeReporter"
        trace.disable
        trace.self.prepend(Listener)
        restore_environment
      end.enable
      pid = Process.pid
      at_exit { blame($!) if $! && !@log && pid == Process.pid }
    end

    # The first reporter owns the process: any other was made by a test.
    def start(reporter)
      return if @log
      @reporter, @results = reporter, []
      open_log
    end

    def record(reporter, result)
      @results << result if reporter.equal?(@reporter)
    end

    # Tests run in a random order, and those of one name are numbered in the order that they are logged.
    def finish(reporter)
      return unless reporter.equal?(@reporter)
      @results.sort_by(&:name).each { |result| log_test(result) }
      write(event: "end")
    rescue StandardError
      # The log then has no end, which is all that can be said.
    end

    private

    def log_test(result)
      file, line = result.source_location
      status = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
      suite = result.klass.to_s
      # An `it` without a block is defined in Minitest itself.
      is_own = File.file?(file.to_s) && !file.end_with?("minitest/spec.rb")
      titles = suite.split("::") << title_of(result.name, is_own ? lines_of(file)[line - 1] : nil)
      write(event: "test", file: is_own ? File.expand_path(file) : suite, titles: titles, status: status)
    end

    # `it "adds"` is test_0001_adds, and Rails' `test "adds up"` is test_adds_up.
    def title_of(name, source)
      name.sub(source =~ /\A\s*test\b/ ? /\Atest_/ : /\Atest_\d{4}_/, "")
    end

    def lines_of(file)
      (@lines ||= {})[file] ||= File.binread(file).lines
    end

    # A file that raises while it loads keeps every test from running. Rake makes an exit of a LoadError.
    def blame(error)
      error = error.cause if error.is_a?(SystemExit)
      files = [error.message, *error.backtrace].map { |text| text[TEST_FILE] }.compact
      file = files.reverse.find { |path| File.file?(path) }
      return unless file && (defined?(::Minitest::Test) || File.binread(file) =~ FRAMEWORK)
      open_log
      write(event: "unloaded", file: File.expand_path(file))
      write(event: "end")
    rescue StandardError
      # A run without names is better than a broken run.
    end

    def restore_environment
      Dir.children(File.join(FOLDER, "added")).each do |name|
        texts = File.read(File.join(FOLDER, "added", name)).split("\n")
        value = texts.reduce(ENV[name].to_s) { |rest, text| rest.gsub(text, "") }
        ENV[name] = value.empty? ? nil : value
      end
    end

    def open_log
      @log = File.open(File.join(FOLDER, "events", "ruby-#{Process.pid}-#{Random.new_seed}"), "wb")
      @log.sync = true
    end

    def write(event)
      @log.write("{#{event.map { |key, value| "#{json(key)}:#{json(value)}" }.join(",")}}\n")
    end

    def json(value)
      return "[#{value.map { |item| json(item) }.join(",")}]" if value.is_a?(Array)
      %("#{value.to_s.b.gsub(/["\\\x00-\x1f]/n) { |byte| format("\\u%04x", byte.ord) }}")
    end
  end

  attach if FOLDER
end
