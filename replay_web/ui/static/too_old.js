/**
 * Tells a browser below Chrome 100 or iOS 15.4 that it is too old. It must run where no module does, so it is ES5,
 * imports nothing, and has its own words in both languages.
 */
(function () {
  // This came with exactly those two versions.
  if (window.AbortSignal && "throwIfAborted" in AbortSignal.prototype) return;

  var words = [
    [
      "zh-CN",
      "这个浏览器太旧了，花牌可能显示不全，也可能点不动。请升级微信或浏览器，或者换一部手机。" +
        "需要 Chrome 100 或 iOS 15.4 及以上版本。",
    ],
    [
      "en",
      "This browser is too old, so pages may be blank or not respond. Update WeChat or your browser, or use " +
        "another device. Huapai needs Chrome 100, iOS 15.4 or later.",
    ],
  ];
  var notice = document.createElement("div");
  notice.className = "too-old";
  notice.setAttribute("role", "alert");
  for (var at = 0; at < words.length; at++) {
    var line = notice.appendChild(document.createElement("p"));
    line.lang = words[at][0];
    line.appendChild(document.createTextNode(words[at][1]));
  }
  // Or the page would scroll to keep its old top in sight.
  document.body.style.overflowAnchor = "none";
  document.body.insertBefore(notice, document.body.firstChild);
})();
