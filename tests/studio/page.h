#pragma once

#include <gmock/gmock.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "throng/params/value.h"
#include "throng/studio/protocol/request_part.h"
#include "throng/studio/session.h"

namespace throng::test {

using studio::RequestPart;

struct Answer;

/// Fish with a stale neighborhood, a shark, a rock and random discs.
extern const std::string pond;

/// A request's bytes, from the text of its header.
std::string envelope(const std::string& header, const std::string& body = "");

/// The members of a Recipe, as JSON.
std::string recipe_json(const std::string& text, const std::string& sets = "");

/// As JSON, where each is given as {path, TOML}.
std::string sets_json(const std::vector<std::pair<std::string, std::string>>& sets);

/// The members of an answer's result, as JSON, for a request that takes them back.
std::string members_of(const Answer& answer);

/// The item of a list whose `key` is `wanted`.
RequestPart item_with(const RequestPart& list, const std::string& key, const std::string& wanted);

struct Answer {
    Value header;
    std::string body;

    /// A member of the result.
    RequestPart operator[](const std::string& key) const;
    RequestPart error() const { return RequestPart(header, "", body)["error"]; }
    /// Empty if it succeeded.
    std::string problem() const { return error().is_null() ? "" : error()["message"].text(); }

    template <class Item>
    std::vector<Item> array(const RequestPart& span) const {
        const auto offset = static_cast<std::size_t>(span["offset"].value().whole());
        std::vector<Item> items(static_cast<std::size_t>(span["count"].value().whole()));
        EXPECT_EQ(offset % 8, 0);
        const std::string bytes = body.substr(offset, items.size() * sizeof(Item));
        EXPECT_EQ(bytes.size(), items.size() * sizeof(Item));
        bytes.copy(reinterpret_cast<char*>(items.data()), bytes.size());
        return items;
    }
};

/// The page's side of a session, on a clock of its own. Answers stay valid as long as it does.
class Page {
public:
    explicit Page(const studio::Budget& budget = {},
                  std::shared_ptr<const studio::LiveSource> leader = nullptr);

    /// Returns the id. `members` are those of a JSON object.
    std::int64_t post(const std::string& type, const std::string& members = "",
                      const std::string& body = "");
    /// Works, and waits as told, until the answer comes. Throws if it never will.
    const Answer& await(std::int64_t id);
    const Answer& attempt(const std::string& type, const std::string& members = "",
                          const std::string& body = "");
    /// Throws if the answer is an error.
    const Answer& ask(const std::string& type, const std::string& members = "",
                      const std::string& body = "");
    /// Until only a message can give it work.
    void settle();

    const Answer& open(const std::string& text, const std::string& sets = "");
    /// As the page does: opens the present recipe, with `sets` on top.
    const Answer& restart(const std::string& sets = "");
    const Answer& edit(const std::string& change) {
        return attempt("edit", "\"change\":" + change);
    }
    const Answer& set(const std::string& path, const std::string& toml);
    void steps(int count);
    void seek(std::int64_t step);
    /// Of the present step, whether or not there was anything new.
    const Answer& frame();
    std::string hash() { return ask("hash")["hash"].text(); }
    std::int64_t step() { return ask("hash")["step"].value().whole(); }
    std::string saved(const std::string& what);

    /// Runs the saved start with the saved edits, as `throng run --replay` does.
    std::string replayed_hash();

    double clock = 0;
    double tick = 1e-3;  ///< what each look at the clock takes
    double seconds_a_send = 0;
    std::map<std::int64_t, Answer> answers;
    std::vector<std::int64_t> order;  ///< of all answers; -1 for one without an id
    studio::Session session;

private:
    void take(const std::string& message);

    std::int64_t last_id_ = 0;
};

}  // namespace throng::test
