#include <chrono>
#include <utility>

#include "server/engine.h"
#include "throng/io/raster/geotiff.h"
#include "throng/io/raster/image.h"
#include "throng/studio/session.h"

namespace throng::server {
namespace {

double seconds_now() {
    using Clock = std::chrono::steady_clock;
    return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

studio::Host host_for(const ExecutionOptions& execution, Send send) {
    const auto decode_tiff = [bytes = execution.memory_bytes](
                                 std::string_view file, const std::string& name, CellUnit unit,
                                 std::vector<std::string>& notes) {
        return decode_geotiff(file, name, unit, bytes, notes);
    };
    return {.send = std::move(send),
            .now = seconds_now,
            .execution = execution,
            .engine = "native",
            .decode_png = decode_png,
            .decode_tiff = decode_tiff};
}

class NativeEngine : public Backend {
public:
    explicit NativeEngine(studio::Host host) : session_(std::move(host)) {}
    void receive(std::string_view message) override { session_.receive(message); }
    std::optional<double> work() override { return session_.work(); }

private:
    studio::Session session_;
};

}  // namespace

EngineMaker native_engines(const ExecutionOptions& execution,
                           const std::shared_ptr<const studio::LiveSource>& leader) {
    return [execution, leader](Send send) {
        studio::Host host = host_for(execution, std::move(send));
        host.leader = leader;
        return std::make_unique<NativeEngine>(std::move(host));
    };
}

}  // namespace throng::server
