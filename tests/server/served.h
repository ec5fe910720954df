#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <stdexcept>
#include <thread>

#include "server/server.h"
#include "support/loopback.h"

namespace throng::test {

/// A server on a free loopback port, whose engines echo and can be made to misbehave.
class Served : public testing::Test {
protected:
    static constexpr const char* page = "<p>The page</p>";

    ~Served() override { thaw(); }

    void start(const server::Limits& limits = {}) {
        const auto make = [this](server::Send send) {
            return std::make_unique<Echo>(*this, std::move(send));
        };
        running = std::make_unique<server::Server>(0, page, make, limits);
    }

    Address address() const { return Address(running->address()); }

    /// The whole answer.
    std::string ask(const std::string& request) const {
        const Connection connection(address().port);
        connection.write(request);
        return connection.read_to_end();
    }

    std::string page_request() const {
        return "GET /?token=" + address().token + " HTTP/1.1\r\nHost: " + address().host() +
               "\r\n\r\n";
    }

    void expect_healthy() const {
        EXPECT_THAT(ask(page_request()), testing::EndsWith(page));
        const WebSocket socket(address());
        socket.send("still there?");
        EXPECT_EQ(socket.receive(), "still there?");
    }

    /// Whether `condition` comes true within a minute.
    template <class Condition>
    static bool eventually(const Condition& condition) {
        for (int tries = 0; tries < 60'000 && !condition(); ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        return condition();
    }

    /// Lets the engines go on that were sent "freeze".
    void thaw() {
        frozen_ = false;
        frozen_.notify_all();
    }

    std::atomic<int> engines = 0;
    std::atomic<int> received = 0;
    std::atomic<int> flooded = 0;  ///< megabytes

private:
    class Echo : public server::Backend {
    public:
        Echo(Served& test, server::Send send) : test_(test), send_(std::move(send)) {
            ++test_.engines;
        }
        ~Echo() override { --test_.engines; }

        void receive(std::string_view message) override {
            ++test_.received;
            if (message == "throw") throw std::runtime_error("out of luck");
            if (message == "freeze") test_.frozen_.wait(true);
            if (message == "flood" || message == "spin" || message == "ring") order_ = message;
            send_(std::string(message));
        }

        std::optional<double> work() override {
            if (order_ == "flood") {
                send_(std::string(1'000'000, 'f'));
                ++test_.flooded;
            } else if (order_ == "ring") {
                order_ = "ringing";
                return 0.01;
            } else if (order_ == "ringing") {
                order_.clear();
                send_("rung");
            }
            return order_.empty() ? std::nullopt : std::optional(0.0);
        }

    private:
        Served& test_;
        server::Send send_;
        std::string order_;
    };

    std::atomic<bool> frozen_ = true;

protected:
    std::unique_ptr<server::Server> running;  // last, so that its engines end first
};

}  // namespace throng::test
