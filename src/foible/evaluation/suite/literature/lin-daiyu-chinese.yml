# The same events and expectations as lin-daiyu.yml. Only a language model can read them.
title: 林黛玉
source: 曹雪芹《红楼梦》
character:
  name: 林黛玉
  age: 14
  roles: [诗人, 贾母的外孙女]
  look: 身形单薄，眉尖若蹙
  act: 孤僻，处处留心，爱哭，说话尖刻
  want: 得到宝玉的爱，有一个归属
  flaw: 敏感多心，多愁善感
  where: 清代，贾府大观园
events:
  - at: 第2回
    event: 你的母亲一病不起，去世了。
    expect: {emotion: sadness, intensity: above 70, wound: true}
  - at: 第3回
    after: 6 months
    event: 你孤身来到外祖母家，说错一句话、走错一步路，都会被人耻笑。
    expect: {emotion: fear}
  - at: 第3回
    after: 1 hour
    event: 外祖母一把将你搂在怀里，叫你心肝宝贝。
    expect: {emotion: [love, sadness, trust]}
  - at: 第3回
    after: 6 hours
    event: 只因你的一句话，表哥宝玉就要把他的通灵玉摔碎。
    expect: {emotion: [guilt, sadness, fear]}
  - at: 第7回
    after: 1 year
    event: 宫花分给了各位姑娘，送到你这里的是别人挑剩的两枝。
    expect: {emotion: [anger, sadness, jealousy], distortion: personalization, wound: false}
  - at: 第14回
    after: 1 year
    event: 你的父亲在扬州去世了，你从此再没有至亲。
    expect: {emotion: sadness, intensity: above 70, wound: true, rises: neuroticism}
  - at: 第18回
    after: 6 months
    event: 你赌气剪了给宝玉做的香袋，才发现是自己错怪了他。
    expect: {emotion: [guilt, shame]}
  - at: 第18回
    after: 3 months
    event: 贵妃说，四首诗里你悄悄替宝玉作的那一首最好。
    expect: {emotion: [pride, joy]}
  - at: 第19回
    after: 3 days
    event: 宝玉陪你躺了一下午，编耗子精的故事逗你笑。
    expect: {emotion: [joy, love]}
  - at: 第20回
    after: 2 days
    event: 宝玉来迟了，原来他一直在宝钗那里玩。
    expect: {emotion: [jealousy, anger]}
  - at: 第22回
    after: 4 days
    event: 席上湘云说那个小戏子长得像你，众人都拿你取笑。
    expect: {emotion: [anger, shame], intensity: above 40}
  - at: 第23回
    after: 2 months
    event: 桃花树下，你和宝玉并肩坐着，一起读《西厢记》。
    expect: {emotion: [love, joy]}
  - at: 第26回
    after: 1 month
    event: 夜里你去敲宝玉的门，却被拒之门外，只听见他和宝钗在里面说笑。
    expect: {emotion: [sadness, jealousy], intensity: above 40}
  - at: 第27回
    after: 14 hours
    event: 你独自在山坡上埋葬落花，想着将来不知谁来葬你。
    expect: {emotion: sadness}
  - at: 第28回
    after: 1 hour
    event: 宝玉发誓说他并不知道你在门外，只是丫头偷懒，他从没有厌烦你。
    expect: {emotion: [relief, joy, love]}
  - at: 第29回
    after: 1 week
    event: 为了提亲的事，你和宝玉大吵一场，他嚷着说白认得了你。
    expect: {emotion: [sadness, anger], intensity: above 70}
  - at: 第32回
    after: 5 days
    event: 你无意中听见宝玉在人前称赞你，把你当作唯一的知己。
    expect: {emotion: [joy, love, surprise]}
  - at: 第34回
    after: 8 hours
    event: 宝玉被他父亲打得半死，你去看他，只见他躺着动弹不得。
    expect: {emotion: [sadness, fear], intensity: above 40}
  - at: 第34回
    after: 4 hours
    event: 宝玉悄悄送来两条旧手帕，你明白了他对你的情意。
    expect: {emotion: [love, joy]}
  - at: 第38回
    after: 3 months
    event: 你的三首菊花诗在诗社里包揽了前三名。
    expect: {emotion: [pride, joy]}
  - at: 第42回
    after: 5 days
    event: 宝钗审问你：你当着全家人的面，失口说出了禁书里的句子。
    expect: {emotion: [shame, guilt]}
  - at: 第45回
    after: 3 weeks
    event: 你一向提防的宝钗像姐姐一样来探你的病，还把自家的燕窝送给你。
    expect: {emotion: [trust, love]}
  - at: 第57回
    after: 6 months
    event: 丫头哭着跑来，说宝玉不省人事，只怕不中用了。
    expect: {emotion: [fear, sadness], intensity: above 70}
  - at: 第76回
    after: 1 year
    event: 中秋夜家家团圆，只有你这个孤儿独自倚着栏杆。
    expect: {emotion: sadness}
  - at: 第82回
    after: 1 year
    event: 你咳嗽了一夜，早上发现痰里带着血。
    expect: {emotion: [fear, sadness], need: [safety, physiological]}
  - at: 第96回
    after: 6 months
    event: 傻大姐说漏了嘴：宝玉要娶宝钗了。全家都瞒着你，你永远失去了他。
    expect: {emotion: [sadness, surprise], intensity: above 70, wound: true}
  - at: 第97回
    after: 3 days
    event: 家里没有一个人来看望病重的你。你把诗稿和他的旧手帕都扔进火盆烧了。
    expect: {emotion: [sadness, anger], intensity: above 70}
