#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace throng::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// A small scenario that uses the kinds of state which a checkpoint could forget.
extern const char* const pond_scenario;

/// Runs shell commands in an empty folder with pond.toml, and the built program on the PATH.
class Sandbox : public testing::Test {
protected:
    Sandbox();
    ~Sandbox() override;

    Outcome shell(const std::string& commands) const;

    /// The standard output of commands that must succeed.
    std::string output(const std::string& commands) const;

    /// The message of commands that must end with status 2, and neither print nor write anything.
    std::string complaint(const std::string& commands) const;

    /// The hash in the summary of `throng run ARGUMENTS`.
    std::string hash(const std::string& arguments) const;

    std::filesystem::path path(const std::string& name) const { return root_ / "work" / name; }
    std::string read(const std::string& name) const;
    void write(const std::string& name, const std::string& content) const;

    /// Every file below `folder` with a digest of its content, hidden files and folders too.
    std::map<std::string, std::size_t> snapshot(const std::string& folder = ".") const;

    /// The cells of a CSV file, row by row.
    std::vector<std::vector<std::string>> table(const std::string& name) const;

private:
    std::filesystem::path root_;
};

/// Shell code that waits for `condition`, but not for ever.
std::string wait_until(const std::string& condition);

}  // namespace throng::test

#define SKIP_WITHOUT(program) \
    if (shell("command -v " program).status != 0) GTEST_SKIP() << program " is not installed"
