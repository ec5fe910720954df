#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace throng::test {

/// Checks a RapidCheck property on `cases` inputs that are the same in every run.
template <class Property>
void check_property(int cases, const Property& property) {
    rc::detail::TestParams params;
    params.seed = 2002;
    params.maxSuccess = cases;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace throng::test
